"""The four techniques. Code asks a style what it has, and not for its name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    name: str
    description: str
    preset: str
    """The preset whose sizes and shapes a field takes when it changes to this style."""
    noun: str
    """What the panel counts."""
    has_roots: bool = True
    """Whether it scatters plants. The other kind is layers of the ground."""
    has_cards: bool = False
    is_unlit: bool = False
    is_ramped: bool = True
    """Whether it has colours for root, middle and tip, or else one for the whole blade."""


BLADES = Style(
    "blades",
    "Each blade is a lit, curved mesh. Use this for realistic grass that is seen close up",
    preset="meadow", noun="blades", is_ramped=False,
)  # fmt: skip
STYLIZED = Style(
    "stylized",
    "Simple, unlit blades with a colour ramp. Use this for a painted or cartoon look",
    preset="stylized", noun="blades", is_unlit=True,
)  # fmt: skip
CARDS = Style(
    "cards",
    "Crossed quads, each with a cut-out image of a tuft. Use this for crops and flowers",
    preset="cards", noun="cards", has_cards=True,
)  # fmt: skip
SHELLS = Style(
    "shells",
    "Stacked copies of the ground, with strands cut out of them. Use this for moss and short lawns",
    preset="shells", noun="layers", has_roots=False,
)  # fmt: skip
STYLES = {style.name: style for style in (BLADES, STYLIZED, CARDS, SHELLS)}
"""Files store a style as its place in this order."""
