"""Names of the attributes that the node trees write, and that others read."""

# On roots.
NORMAL = "grass_normal"
RANK = "grass_rank"
SEED = "grass_seed"
SCALE = "grass_scale"
SOIL = "grass_soil"
"""The ground's colour."""

MASK = "grass_mask"

# On the height samples of an open world.
HIT = "grass_hit"
GAP = "grass_gap"
"""Metres within which no mask can have a feature that a sample here would miss."""
# On an open world's patch.
SIDE = "grass_side"

# On the ground surface, and on roots.
MAP = "grass_map"
"""Where a spot is in the field's own images."""

# On the ground surface.
AREA = "grass_area"
FACING = "grass_facing"
"""The greatest Z of its normals."""
FLIPPED = "grass_flipped"
"""Above 0 if it has a face that points down beside one that points up, or is inside out."""
GROUND = "grass_ground"
"""Which of several grounds."""
SOIL_UV = "grass_soil_uv"
FIRST_CORNER = "grass_first_corner"
"""Before Blender 4.4: the corner with which later versions start this triangle."""
EXTRUSION_NORMAL = "grass_swell"
"""The smooth unit normal, along which shells rise."""
PLACE = "grass_place"
"""The spot on the ground below a shell."""

# On plants.
H = "grass_h"
COPY = "grass_copy"
"""Which of a chunk's copies of the plant."""
ROW = "grass_row"
"""H as it was before the plant was cut."""
KIND = "grass_kind"
"""Which of the artist's plants. The built-in ones lack it."""
CURL = "grass_curl"
"""The share of the bend at a vertex. It is H, except on coarse levels of detail."""
# A vertex's colour is
# (FIXED + KEPT * KEEP + OWN * TINT + SOILED * SOIL) * UNBURNT + LIGHT * SCORCH.
LIGHT_WEIGHT = "grass_light"
FIXED_COLOR = "grass_fixed"
RAMP_WEIGHT = "grass_kept"
TINT_WEIGHT = "grass_own"
SOIL_WEIGHT = "grass_soiled"

# On posed roots.
ROTATION = "grass_rotation"
SIZE = "grass_size"
BENT = "grass_bent"
RAMP_SHARE = "grass_keep"
TINT = "grass_tint"

WIDTH = "grass_width"
"""What thinning adds to a width of 1."""
DISTANT = "grass_distant"
"""How far a blade has melted into an open world's ground tint."""
BURN = "grass_burn"
UNBURNT = "grass_unburnt"
SCORCH = "grass_scorch"

# On pushers and their trails.
ROLE = "grass_role"
"""0 for a pusher, 1 for a sample of a trail, and 2 for a point of the trails' grid."""
RADIUS = "grass_radius"
SECONDS = "grass_seconds"
HEADING = "grass_heading"
PUSH = "grass_push"
LEVEL = "grass_level"
"""The height of the nearest trail sample's centre."""

# On exported meshes.
COLOR = "Color"


def of_setting(name: str) -> str:
    """Where a node tree publishes a setting for the trees and materials downstream."""
    return f"grass_{name}"
