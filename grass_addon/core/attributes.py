"""Names of the attributes that the node trees write, and that others read."""

# On roots.
NORMAL = "grass_normal"
RANK = "grass_rank"
SEED = "grass_seed"
SCALE = "grass_scale"
SOIL = "grass_soil"
"""The ground's colour."""

# On the turf, and on roots.
MAP = "grass_map"
"""Where a spot is in the field's own images."""

# On the turf.
AREA = "grass_area"
SOIL_UV = "grass_soil_uv"
SWELL = "grass_swell"
"""The smooth unit normal, along which shells rise."""
PLACE = "grass_place"
"""The spot on the ground below a shell."""

# On plants.
H = "grass_h"
CURL = "grass_curl"
"""The share of the bend at a vertex. It is H, except on coarse levels of detail."""
# A vertex's colour is FIXED + KEPT * KEEP + OWN * TINT + SOILED * SOIL.
FIXED = "grass_fixed"
KEPT = "grass_kept"
OWN = "grass_own"
SOILED = "grass_soiled"

# On posed roots.
ROTATION = "grass_rotation"
SIZE = "grass_size"
BENT = "grass_bent"
KEEP = "grass_keep"
TINT = "grass_tint"

# On exported meshes.
COLOR = "Color"


def of_setting(name: str) -> str:
    """Where a node tree publishes a setting for the trees and materials downstream."""
    return f"grass_{name}"
