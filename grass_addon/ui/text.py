"""Words and figures as the panels show them."""

import textwrap
from typing import Any

from .. import api


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{size / 1e6:.2g} MB"


def summary(plan: api.Plan) -> str:
    return f"{plan.blades:,} blades, {plan.triangles:,} triangles, about {megabytes(plan.bytes)}"


def paragraph(layout: Any, context: Any, message: str, icon: str) -> None:
    """Labels do not wrap by themselves."""
    letters = (context.region.width / context.preferences.system.ui_scale - 80) / 6.3
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(message, max(int(letters), 16))):
        column.label(text=line, icon="BLANK1" if number else icon)
