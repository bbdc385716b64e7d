"""Words and figures as the panels show them."""

import textwrap
from typing import Any

from .. import api
from ..core.errors import figure
from ..scene import measures, parts


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{figure(size / 1e6, 2)} MB"


def amount(live: parts.Parts) -> str:
    if measures.is_shells(live):
        return f"{live['field']['Shell Count']} layers"
    is_cards = measures.style(live) == "cards"
    count, what = measures.count(live), "cards" if is_cards else "blades"
    if measures.is_open(live):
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
