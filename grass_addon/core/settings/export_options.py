"""The options and limits that recipes and exports share."""

from .row import Setting

RECIPE_FORMAT = 1
LARGEST_PICTURE = 4096
"""Pixels along a side of a recipe's picture."""
SEGMENTS = Setting(
    "segments",
    "int",
    0,
    "Maximum number of segments per blade, or of layers for shells. Lower values give a smaller "
    "file. 0 keeps them all",
    high=96,
)
BUDGET = Setting(
    "max_triangles", "int", 0,
    "Maximum number of triangles per field. To fit, blades first lose segments, and then some are "
    "left out. Shells lose layers. 0 means no limit",
    high=2**31 - 1,
)  # fmt: skip
