"""Samples the ground and its masks from above, for an open world's terrain."""

from ...core.geometry.attributes import GAP, HIT, MAP, MASK, NORMAL, SOIL_UV
from ...core.settings.inputs import MASK_WORKS
from ..builder.graph import Graph, Wire

SPOTS = "Spots"
"""The scatter's geometry input. If it has vertices, the output is what lies below each."""


def ground_below(g: Graph) -> Wire:
    """The spots, with what a ray down from each meets first."""
    with g.step("Look down at the ground"):

        def ray(value: Wire, domain: str) -> Wire:
            on_domain = g.node(
                "GeometryNodeFieldOnDomain",
                {"Value": value},
                domain=domain,
                data_type="FLOAT_VECTOR",
            )
            inputs = {"Target Geometry": g.part("turf"), "Attribute": on_domain, "Ray Length": 1e6}
            return g.node("GeometryNodeRaycast", inputs, data_type="FLOAT_VECTOR")

        hit = ray(g.node("GeometryNodeInputNormal"), "POINT")
        flat, smooth = hit["Hit Normal"], hit["Attribute"]
        # Across a hard edge the vertices' normals are far from the face's.
        normal = g.math("NORMALIZE", g.mix(flat, smooth, g.dot(flat, smooth) > 0.95))
        u, v, _ = g.attribute(SOIL_UV, "FLOAT_VECTOR").xyz()
        uv_weight = ray(g.vector(u, v, g.attribute(g.setting("mask_group"))), "CORNER")["Attribute"]
        reads = g.setting("use_ground_color") + g.input(MASK_WORKS["group"])
        spot = ray(g.attribute(MAP, "FLOAT_VECTOR"), "CORNER")["Attribute"]
        return g.capture(
            g.input(SPOTS),
            hit=hit * 1,
            place=g.switch("VECTOR", hit, g.position(), hit["Hit Position"]),
            normal=normal,
            uv_weight=g.switch("VECTOR", reads, None, uv_weight),
            spot=g.switch("VECTOR", g.input(MASK_WORKS["image"]), None, spot),
        )


def with_mask_values(g: Graph, spots: Wire, share: Wire, gap: Wire) -> Wire:
    """From `ground_below`, and what the masks make of that."""
    with g.step("For a terrain"):
        found = g.capture(g.moved(spots, spots["place"]), share=share, gap=gap)
        columns = {MASK: found["share"], GAP: found["gap"], HIT: spots["hit"]}
        for name, value in (
            columns | {NORMAL: spots["normal"], SOIL_UV: spots["uv_weight"]}
        ).items():
            found = g.store(found, name, value)
        return found
