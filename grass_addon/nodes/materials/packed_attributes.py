"""Carries settings from a field's nodes to its materials, as attributes of four floats."""

from ...core.settings.table import SETTINGS
from ...core.shading.glsl import spans
from ...core.shading.uniforms import DERIVED
from ..builder.graph import Graph, Wire


class PackedAttributes:
    """EEVEE reads at most 8 attributes of an instance, and 15 of a mesh."""

    def __init__(self, *names: str, on_instance: int = 0) -> None:
        sizes = {n: SETTINGS[n].floats if n in SETTINGS else DERIVED.get(n, 1) for n in names}
        colors, numbers = ([name for name in names if sizes[name] == size] for size in (3, 1))
        # A number after each colour fills its alpha.
        order = [name for pair in zip(colors, numbers, strict=False) for name in pair]
        self._spans = spans({name: sizes[name] for name in (*order, *names)}, 4)
        self._on_instance = on_instance

    def stored(self, g: Graph, mesh: Wire) -> Wire:
        """The mesh with the values: as one instance, if some of them go there."""
        slots: dict[int, dict[int, Wire]] = {}
        for name, span in self._spans.items():
            parts = g.setting(name).xyz() if span.stop - span.start == 3 else [g.setting(name)]
            slots.setdefault(span.start // 4, {}).update(enumerate(parts, span.start % 4))
        for slot in sorted(slots, reverse=True):
            if slot + 1 == min(self._on_instance, len(slots)):
                mesh = g.node("GeometryNodeGeometryToInstance", {0: mesh})
            domain = "INSTANCE" if slot < self._on_instance else "POINT"
            value = g.node("FunctionNodeCombineColor", slots[slot], hide=True)
            mesh = g.store(mesh, f"grass_bundle_{slot}", value, "FLOAT_COLOR", domain)
        return mesh

    def read(self, g: Graph) -> dict[str, Wire]:
        slots, values = {}, {}
        for name, span in self._spans.items():
            slot, start = divmod(span.start, 4)
            if slot not in slots:
                source = "INSTANCER" if slot < self._on_instance else "GEOMETRY"
                color = attribute(g, f"grass_bundle_{slot}", source)
                slots[slot] = color, (*color.xyz(), color["Alpha"])
            values[name] = slots[slot][0] if span.stop - span.start == 3 else slots[slot][1][start]
        return values


def attribute(g: Graph, name: str, source: str = "GEOMETRY") -> Wire:
    return g.node("ShaderNodeAttribute", attribute_name=name, attribute_type=source)


def number(g: Graph, name: str, source: str = "GEOMETRY") -> Wire:
    return attribute(g, name, source)[2]  # "Fac" became "Factor".
