"""Writes docs/settings.md from the settings table."""

from itertools import groupby

import toolchain

PAGE = toolchain.PROJECT / "docs" / "settings.md"


def text() -> str:
    from grass_addon.core.settings.table import SETTINGS

    lines = [
        "# Settings\n",
        "These are the keywords of `api.add_field`, `field.update`, presets and recipes. The",
        "defaults are the `meadow` preset. `scripts/reference.py` writes this page.",
    ]
    for panel, rows in groupby(SETTINGS.values(), lambda row: row.panel):
        lines += [
            f"\n## {panel}\n",
            "| Name | Default | Range | Styles | Meaning |",
            "|---" * 5 + "|",
        ]
        for row in rows:
            default = "" if row.default is None else row.default
            styles = ", ".join(row.styles) if len(row.styles) < 4 else "all"
            lines.append(f"| `{row.name}` | {default} | {row.span} | {styles} | {row.tooltip} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    toolchain.become_tools()
    PAGE.write_text(text(), encoding="utf-8")
