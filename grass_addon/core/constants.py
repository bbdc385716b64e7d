"""Numbers that the GLSL and the node trees share."""

import math

MOST_LEAN = 1.5
"""Radians. A blade never leans into the ground."""
MOST_BEND = 3.0
"""Radians along the whole blade, either way."""
SLOPE_FADE = math.radians(4)
"""Grass gets shorter over this last stretch before the slope limit."""
WALLS = math.radians(75)
"""With a slope limit above this, a field is not just seen from the top."""
GUTTER = 0.01
"""The share of a box's side in a map that stays free at each edge, so that sides do not bleed."""
TIP_LIFT = 0.8
"""How far the normal at a tip turns to the ground's."""
THATCH_SPAN = 4.0
"""Lengths of a small blade across one repeat of the thatch image."""
TINT_NEAR, TINT_FAR = 15.0, 110.0
"""Lengths of a small blade from the eye. Between them the ground tint gets brighter."""
STEEP_DETAIL = 1.5
"""Extra detail for a view straight down, where blades hide few others and so cost little."""
YOUNG_UP_TO = 0.3
"""The height on a blade at which its tip starts to dry."""
KNEE = 0.2
"""The height at which a card bends."""
TUFT_SPAN = 4.0
"""The strand image's green is read this much larger than its red."""
FLAT = 1.45
"""Radians. The lean of grass that is pushed right down."""
MOST_PUSHERS = 16
PLANT_CHOICES = 251.0
"""A blade's seed, modulo this prime, picks its plant."""
MOST_PLANTS = 8
HORIZON_NEAR, HORIZON_FAR = 0.26, 0.1
"""Shares of the scale at which thinning starts. Between them an open world's blades give out."""
HASH = 4093
"""The largest prime whose square float32 holds. Nodes have no integers before Blender 4.3."""
TERRAIN_WIDTH = 2048
"""Texels across an open world's terrain."""
TERRAIN_TABLE = 8
"""The texel at which its table of pages starts."""
BLOCK_DISTANCE = 3.0
"""A block of an open world is divided while the eye is nearer than so many of its sides."""
BLOCK_PIXELS = 200.0
"""Without perspective, it is divided while it is wider than this."""
DISTANT_SHADE, DISTANT_BACKLIGHT, DISTANT_GLOSS = 0.78, 0.5, 0.2
"""Fitted so that the level ground tint looks like the leaning, translucent blades."""
DISTANT_HEIGHT = 0.62
"""The last blades shade as at this height all over, so that they melt into the ground tint."""
MOST_STRETCH = 2.0
"""A slope has more ground than it shows from above, so a repeat tile has this many times more."""
