"""Words and figures as the panels show them."""

import textwrap
from typing import Any

from .. import api
from ..core.errors import figure
from ..core.settings.inputs import SHELL_COUNT
from ..field import parts
from ..field.read import stats


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{figure(size / 1e6, 2)} MB"


def amount(live: parts.Parts) -> str:
    if not live.style.has_roots:
        return f"{live[SHELL_COUNT]} layers"
    count, what = stats.blade_count(live), live.style.noun
    if live.is_open:
        return f"about {figure(count, 2)} {what}"
    return f"{count:,} {what}"


def summary(plan: api.Plan) -> str:
    what = f"{plan.blades:,} blades" if plan.blades else f"{plan.segments} layers"
    return f"{what}, {plan.triangles:,} triangles, about {megabytes(plan.bytes)}"


def paragraph(layout: Any, context: Any, message: str, icon: str) -> None:
    """Labels do not wrap by themselves."""
    letters = (context.region.width / context.preferences.system.ui_scale - 80) / 6.3
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(message, max(int(letters), 16))):
        column.label(text=line, icon="BLANK1" if number else icon)
