"""Numbers that the GLSL and the node trees share. In GLSL each is a macro that starts with GRASS_.

GLSL ES converts no integer to a float, so write 3.0 for a float. A tuple becomes a vector.
"""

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
MASK_EDGE_SIZE = 0.3
"""The size of a blade where a mask leaves almost none, as a share of the full size."""

# An open world's noise patches, which must not repeat.
FINE_WARP, WIDE_WARP = 0.3, 1.1
"""Repeats of the noise image by which two sine waves shift it."""
FINE_WAVE, WIDE_WAVE = (1.13, 0.83), (0.237, 0.311)
"""Their radians for each repeat, along Y and X."""
LARGE_NOISE_SCALE = 0.093
"""A larger copy of the image is read at this scale, and turned by 45 degrees."""
SMALL_NOISE_WEIGHT, LARGE_NOISE_WEIGHT, NOISE_OFFSET = 0.8, 0.5, 0.15
"""The two are added with these weights. Less the offset, their mean is 0.5 again."""

# Pose.
WIND_LEAN = 0.7
"""Radians that a whole blade leans for each radian of the wind's push."""
FLATTEN_SPREAD = 0.8
"""Flattened grass lies along the wind, and this much along the way that it faced."""
CUT_HEIGHT = 0.8
"""The top of the shortest stubble shades as at this height."""

# Colour. A height runs from 0 at the root to 1 at the tip.
AGE_FROM, AGE_INDEPENDENCE = 0.15, 0.4
"""The noise value at which grass starts to age, and the share of it that ignores the size."""
CLUMP_AGE = 0.5
"""How much older a taller clump is."""
RANDOM_AGE_RANGE, RANDOM_AGE_OFFSET = 1.4, 0.2
"""At full randomness a few blades are much older, and the rest are younger by the offset."""
RANDOM_BRIGHTNESS = 0.8
"""The range of the blades' brightness at full randomness."""
STYLIZED_ROOT_HEIGHT = 0.7
"""Stylized blades differ in colour fully only above this height."""
GLOSS = 0.4
"""The highlight's strength at a Specular of 1."""

# Wind.
GUST_ASPECT = 0.55
"""A gust's length along the wind, as a share of its width."""
GUST_PEAK = 1.6
"""The strongest gust's push. A steady wind's is 0.5."""
FLUTTER_DRIFT = 0.31, 0.19
"""Repeats of the flow image that pass in a second, at a flutter speed of 1."""
SHEEN_COLOR = 0.9, 1.0, 0.6
"""Linear. It is added where the wind bends the grass."""

# Burning and pushing.
BURN_DRY, BURN_BLACK = 0.35, 0.85
"""The values of the burn map at which grass is all dry, and all black."""
DRY_COLOR, ASH_COLOR = (0.5, 0.34, 0.09), (0.016, 0.013, 0.011)
"""Linear."""
BURN_SHORTENS_FROM, BURNT_SIZE = 0.4, 0.18
"""The value from which burnt grass gets shorter, and the share of its height that is left at 1."""
PUSH_CORE = 0.7
"""The share of a pusher's radius within which grass lies flat."""
PUSH_HEIGHT, PUSH_REACH = 0.7, 0.8
"""Shares of a blade's length: how high up a pusher meets it, and how far beyond its radius."""

# The ground tint.
TINT_NEAR_HEIGHT, TINT_FAR_HEIGHT = 0.13, 0.42
"""It has a blade's colour at these heights, near the eye and far from it."""
THATCH_LEAST, THATCH_MOST, THATCH_DISTANT = 0.25, 0.7, 0.3
"""How much the thatch varies that height: without occlusion, with all of it, and at the horizon."""
SEEN_BASE, SEEN_STEEP, SEEN_DENSE, SEEN_HALF_DEPTH = 0.39, 0.13, 0.42, 9.0
"""A fit of the mean height that the eye sees. A steep view adds to it, and so do layers of leaves
along the ray, of which the last number give half of what they can."""
DISTANT_LEVEL, DISTANT_STEEP = 1.15, 0.76
"""Factors on that mean at the horizon, for a level view and for one straight down."""
DISTANT_LEAD = 0.8
"""The colours of the horizon start at this share of the distance at which blades give out."""

# Shells.
LEVEL_PREFERENCE = 1.5
"""Strands are projected from above, unless another axis of the normal is this many times larger."""
PRESSED_SHRINK, PRESSED_SHADE, PRESSED_LEAN = 0.7, 0.4, 3.0
"""Shells that are pressed flat lose these shares of height and light, and lean so many heights."""
TUFT_WARP = 0.08
"""Repeats of the strand image by which the noise patches shift the tufts."""
RELIEF_STEP, RELIEF_GAIN = 0.2, 8.0
"""A strand's slope is measured over this share of its width, and scaled by the gain."""
