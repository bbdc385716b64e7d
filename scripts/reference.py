"""Writes docs/settings.md from the settings table."""

from itertools import groupby
from typing import TYPE_CHECKING

import toolchain

if TYPE_CHECKING:
    from grass_addon.core.settings.row import Setting

PAGE = toolchain.PROJECT / "docs" / "settings.md"
_INTRODUCTION = """\
# Settings

This page lists every setting of a field, in the order of the **Grass** panel. **Label** is its
name in the panel. **Keyword** is its name in `api.add_field`, `field.update`, presets and recipes.
A recipe sets the wind that all fields share in its [`[wind]` table](batch.md#a-recipe), without
the `wind_` prefix. The defaults are the `meadow` preset.

The settings under Field are at the top of the panel, and each other heading is a sub-panel. The
panel hides settings that have no effect, such as those of another style.

`scripts/reference.py` generates this page."""
_COLUMNS = "Label", "Keyword", "Default", "Range", "Styles", "Description"


def text() -> str:
    from grass_addon.core.settings.styles import STYLES
    from grass_addon.core.settings.table import SETTINGS

    lines = [_INTRODUCTION]
    for panel, rows in groupby(SETTINGS.values(), lambda row: row.panel):
        lines += [f"\n## {panel}\n", _table_row(*_COLUMNS), "|---" * len(_COLUMNS) + "|"]
        for row in rows:
            label = _label(row)
            if panel == "Masks" and row.needs:  # Every mask has a Soft Edge and an Invert.
                label = f"{_label(SETTINGS[row.needs])} > {label}"
            default = "" if row.default is None else row.default
            styles = ", ".join(row.styles) if len(row.styles) < len(STYLES) else "all"
            lines.append(_table_row(label, f"`{row.name}`", default, row.span, styles, row.tooltip))
    return "\n".join(lines) + "\n"


def _label(row: "Setting") -> str:
    return row.label or row.title


def _table_row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    toolchain.become_tools()
    PAGE.write_text(text(), encoding="utf-8")
