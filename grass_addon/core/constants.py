"""Numbers that the GLSL and the node trees share."""

import math

MOST_LEAN = 1.5
"""Radians. A blade never leans into the ground."""
MOST_BEND = 3.0
"""Radians along the whole blade, either way."""
SLOPE_FADE = math.radians(4)
"""Grass gets shorter over this last stretch before the slope limit."""
TIP_LIFT = 0.8
"""How far the normal at a tip turns straight up."""
