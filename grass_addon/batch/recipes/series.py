"""The values of a range in a recipe: in even steps, or drawn at random."""

import random

import numpy as np

from ...core.errors import GrassError, unknown
from ...core.settings.row import Setting
from .tables import Table

LIMIT = 10_000
"""Values in a range, and variants of a recipe."""
_COLOR = Setting("colour", "color", None, "")


def stepped(name: str, table: Table, whole: bool) -> list[object]:
    """Values that round to the same whole number count once."""
    return list({repr(each): each for each in _steps(name, table, whole)}.values())


def _steps(name: str, table: Table, whole: bool) -> list[object]:
    _only(name, table, "from", "to", "step", "steps")
    low, high = _ends(name, table)
    if "steps" in table or low.ndim:
        if "step" in table or "steps" not in table:
            raise GrassError(
                f"{name} takes either step or steps, and a list or colour takes steps."
            )
        return [
            _plain(each, whole) for each in np.linspace(low, high, _count(name, table, "steps"))
        ]
    step = Setting(f"{name}.step", "float", 1, "", 1e-9, 1e9).stored(table.get("step", 1))
    if (steps := abs(high - low) / step + 1 + 1e-6) >= LIMIT + 1:
        raise GrassError(f"{name} has {steps:,.0f} values. The limit is {LIMIT:,}.")
    return [_plain(low + np.copysign(step, high - low) * n, whole) for n in range(int(steps))]


def drawn(name: str, table: Table, whole: bool) -> list[object]:
    """Each key has a stream of its own, so more keys or samples leave the earlier values alone."""
    _only(name, table, "samples", "seed", *(["choose"] if "choose" in table else ["from", "to"]))
    seed = Setting(f"{name}.seed", "int", 0, "", 0, 2**63).stored(table.get("seed", 0))
    draw = random.Random(f"{seed} {name}").random  # Python keeps just this call's results stable.
    samples = range(_count(name, table, "samples"))
    if "choose" in table:
        if not (isinstance(choices := table["choose"], list) and choices):
            raise GrassError(f"{name}.choose must be a list of values, not {choices!r}.")
        return [choices[int(draw() * len(choices))] for _ in samples]
    low, high = _ends(name, table)
    if whole:  # Both ends are as likely as the numbers between them.
        low, high = np.minimum(low, high) - 0.5, np.maximum(low, high) + 0.5
    # A colour stays on the line between its ends. A place fills their box.
    shape = () if "color" in name or isinstance(table["from"], str) else low.shape
    shares = (np.reshape([draw() for _ in np.ndindex(shape)], shape) for _ in samples)
    return [_plain(low + (high - low) * share, whole, 4) for share in shares]


def _count(name: str, table: Table, key: str) -> int:
    return Setting(f"{name}.{key}", "int", 1, "", 1, LIMIT).stored(table[key])


def _only(name: str, table: Table, *keys: str) -> None:
    for key in table:
        if key not in keys:
            raise unknown(f"key of {name}", key, keys)


def _ends(name: str, table: Table) -> np.ndarray:
    ends = [table.get("from"), table.get("to")]
    try:
        found = np.array(
            [_COLOR.shown(_COLOR.stored(end)) if isinstance(end, str) else end for end in ends],
            float,
        )
    except (TypeError, ValueError, GrassError):
        found = np.array(np.nan)
    if not np.isfinite(found).all():
        raise GrassError(f"{name} needs from and to: two numbers, lists or colours, not {ends!r}.")
    return found


def _plain(value: np.ndarray, whole: bool, digits: int = 9) -> object:
    if value.ndim:
        return [_plain(each, whole, digits) for each in value]
    return (
        round(float(value)) if whole else float(f"{value:.{max(digits, len(f'{value:.0f}') + 1)}g}")
    )
