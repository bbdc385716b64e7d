"""Reads what the panels draw in a real window. `UILayout.introspect` crashes Blender 5.2."""

from typing import NamedTuple

_START = """
    from grass_addon.ui import panels

    calls, get_layout = {}, panels.get_layout

    class Recorder:
        def __init__(self, layout, noted):
            vars(self).update(layout=layout, noted=noted)

        def __setattr__(self, name, value):
            setattr(self.layout, name, value)

        def __getattr__(self, kind):
            def call(*given, **options):
                made = getattr(self.layout, kind)(*given, **options)
                self.noted.append((kind, given, options.get("text", ""), chosen := Chosen()))
                if kind == "operator":
                    return Button(made, chosen)
                return Recorder(made, self.noted) if isinstance(made, bpy.types.UILayout) else made

            return call

    class Chosen:
        pass

    class Button:
        def __init__(self, *holders):
            vars(self)["holders"] = holders

        def __setattr__(self, name, value):
            for holder in self.holders:
                setattr(holder, name, value)

    def recording(panel):
        calls[panel.bl_label] = []
        return Recorder(get_layout(panel), calls[panel.bl_label])

    def described(kind, given, text, chosen):
        operator, tooltip, picked = "", "", None
        if kind == "operator":
            found = getattr(bpy.types, "GRASS_OT_" + (operator := given[0]).partition(".")[2])
            describe = getattr(found, "description", None)
            tooltip = describe(bpy.context, chosen) if describe else found.bl_rna.description
        elif kind == "prop_search":
            picked = getattr(given[0].path_resolve(given[1]), "name", None)
        return kind, text, operator, tooltip, picked

    panels.get_layout = recording
"""
_STOP = """
    panels.get_layout = get_layout
    [described(*call) for noted in calls.values() for call in noted]
"""


class Item(NamedTuple):
    kind: str
    """The method of `UILayout` that drew it."""
    text: str
    operator: str
    tooltip: str
    """Of an operator's button."""
    picked: str | None
    """The name of what a picker holds."""


def drawn(window):
    """The items of all open panels."""
    window.run(_START)
    window.open_panel()
    window.settle()
    return [Item(*each) for each in window.run(_STOP)]
