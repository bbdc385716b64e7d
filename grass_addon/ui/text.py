"""Words and figures as the panels show them."""

import textwrap
from typing import Literal

from bpy.types import Context, UILayout

from .. import api
from ..api.status import Amount
from ..core.errors import figure


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{figure(size / 1e6, 2)} MB"


def describe_amount(amount: Amount) -> str:
    if amount.is_estimate:
        return f"about {figure(amount.number, 2)} {amount.noun}"
    return f"{amount.number:,} {amount.noun}"


def describe_plan(plan: api.Plan, noun: str) -> str:
    """`noun` is what the field consists of. A plan for shells has its layers as segments."""
    count = plan.blades or plan.segments
    return f"{count:,} {noun}, {plan.triangles:,} triangles, about {megabytes(plan.bytes)}"


def draw_paragraph(
    layout: UILayout, context: Context, message: str, icon: Literal["INFO", "ERROR", "LINKED"]
) -> None:
    """Labels do not wrap by themselves."""
    assert context.region and context.preferences
    letters = (context.region.width / context.preferences.system.ui_scale - 80) / 6.3
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(message, max(int(letters), 16))):
        column.label(text=line, icon="BLANK1" if number else icon)
