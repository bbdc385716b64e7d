"""Carries a field's colours from one style to another."""

import numpy as np

from .row import Values
from .styles import Style
from .table import SETTINGS, style_of

_RAMP = ("color_root", "color_middle", "color_tip")
_SHADES, _LEAST_TIP_AGE = {"color_root": 0.35, "color_tip": 1.5}, 0.4
"""How a ramp is made from one colour."""
_LEAST_SATURATION = 0.25
"""A picture with less is a grey one that the ramp colours."""


def carried_colors(values: Values, style: Style, picture_mean: tuple[float, ...]) -> Values:
    """The colour settings, in user units, with which `style` looks as the field does now.

    Blades have one colour and the other styles a ramp. The one that the new style uses is made from
    the other, unless it has been set. The new style loses the picture, so its colour moves in too.
    """
    colors = {name: value for name, value in values.items() if SETTINGS[name].panel == "Color"}
    was_blades, mean = not style_of(values).is_ramped, np.array(picture_mean)
    if np.ptp(mean) > _LEAST_SATURATION * mean.max():
        for name in ("color_old", *(["color_young"] if was_blades else _RAMP)):
            colors[name] = np.minimum(mean * colors[name][:3] * _SHADES.get(name, 1), 1)

    def are_default(*names: str) -> bool:
        rows = [SETTINGS[name] for name in names]
        return all(np.allclose(row.shown(colors[row.name]), row.default, atol=1e-4) for row in rows)

    if not style.is_ramped and are_default("color_young") and not are_default(*_RAMP):
        colors["color_young"] = colors["color_middle"]
    elif was_blades and are_default(*_RAMP) and not are_default("color_young"):
        young, old = (np.array(colors[name][:3]) for name in ("color_young", "color_old"))
        tip = young + (old - young) * max(colors["tip_age"], _LEAST_TIP_AGE)
        stops = young * _SHADES["color_root"], young, np.minimum(tip * _SHADES["color_tip"], 1)
        colors |= zip(_RAMP, stops, strict=True)
    return {name: SETTINGS[name].shown(value) for name, value in colors.items()}
