"""Names of the attributes that the node trees write, and that others read."""

# On roots.
NORMAL = "grass_normal"
RANK = "grass_rank"
SEED = "grass_seed"
SCALE = "grass_scale"

# On the turf.
AREA = "grass_area"

# On plants.
H = "grass_h"
CURL = "grass_curl"
"""The share of the bend at a vertex. It is H, except on coarse levels of detail."""
RAMP = "grass_ramp"
LIGHT = "grass_light"

# On posed roots. A vertex's colour is RAMP * KEEP + TINT.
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
