"""What recipes and exports both go by."""

from .row import Setting

RECIPE_FORMAT = 1
LARGEST_PICTURE = 4096
"""Pixels along a side of a recipe's picture."""
SEGMENTS = Setting(
    "segments",
    "int",
    0,
    "Most segments for a blade, or layers for shells. 0 keeps them all",
    high=96,
)
BUDGET = Setting(
    "max_triangles", "int", 0,
    "Coarser blades, and then fewer, are written to stay within this. 0 is no limit",
    high=2**31 - 1,
)  # fmt: skip
