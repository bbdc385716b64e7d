"""What is odd about a ground or its scene, where the grass would be missing or the wrong size."""

import math
from typing import Any

from ..core.attributes import FACING, FLIPPED
from . import evaluated
from .parts import Parts


def notes(live: Parts, scene: Any) -> list[str]:
    """It only reads a few numbers that the turf carries, so a panel may call it."""
    found, units = [], scene.unit_settings
    if units.system != "NONE" and not math.isclose(units.scale_length, 1, rel_tol=1e-3):
        found.append(
            f"The scene's Unit Scale is {units.scale_length:.3g}, but grass takes one unit as a "
            f"metre, as engines do. Scale the objects by {units.scale_length:.3g}, and set it to 1."
        )
    layers, limit = live["turf"].object.data.attributes, live["turf"]["Slope Limit"]
    if evaluated.problem(live) or FACING not in layers:
        return found
    name = (live["field"]["Grounds"] or live["turf"]["Ground"]).name
    highest, flipped = (layers[each].data[0].value for each in (FACING, FLIPPED))
    if highest < math.cos(min(limit + 0.002, math.pi)) - 1e-6:
        cause, cure = "is steeper than the slope limit all over", "Raise Slope Limit."
        if highest < -0.05:
            cause, cure = "has normals that point down", "In Edit Mode, use Mesh > Normals > Flip."
        found.append(f"{name} {cause}, so nothing grows. {cure}")
    elif flipped > 0:
        found.append(
            f"{name} has faces with flipped normals, which stay bare. "
            "In Edit Mode, use Mesh > Normals > Recalculate Outside."
        )
    return found
