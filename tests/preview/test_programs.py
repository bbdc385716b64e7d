"""How many samplers a program takes, and what it costs when one does not compile."""

import itertools
import shutil

import numpy as np
import probe
import pytest
import scenes
from screens import ADD, grass

from grass_addon import api
from grass_addon.core.shading import glsl
from grass_addon.preview.device import programs, uploads

BREAK = """
    import shutil
    from pathlib import Path
    from grass_addon.core.shading import glsl
    from grass_addon.preview import handler
    from grass_addon.preview.device import uploads
    whole, glsl.SHADERS = glsl.SHADERS, Path(shutil.copytree(glsl.SHADERS, {folder!r}))
    with (glsl.SHADERS / "viewport/{file}.glsl").open("a") as file:
        file.write("\\n#if {when}\\nvoid broken() {{ no_such_function(); }}\\n#endif\\n")
    uploads.release()
"""
FAILURES = "[handler.failure_of(each.object, bpy.context.space_data) for each in api.fields()]"


@pytest.fixture
def break_shader(window, tmp_path):
    """Puts a mistake into a copy of the shaders, which the window then reads."""
    yield lambda file, when: window.run(
        BREAK.format(folder=str(tmp_path / "shaders"), file=file, when=when)
    )
    window.run("glsl.SHADERS = whole; uploads.release()")


def test_no_program_takes_more_than_16_samplers():
    for values in itertools.product((0, 1), repeat=len(programs.PLAIN)):
        features = dict(zip(programs.PLAIN, values, strict=True))
        for name, signature in programs.SIGNATURES.items():
            assert len(programs.samplers_of(signature, features)) <= 16, (name, features)


def test_painted_maps_of_any_size_share_a_sampler_and_keep_their_values(field):
    for role, shape, value in [
        ("flatten", (3, 50), 0.2),
        ("cut", (64, 7), 0.4),
        ("burn", (9, 9), 1),
    ]:
        api.set_map(field, role, np.full(shape, value))
    for corner in ("0.0, 0.0", "1.0, 1.0", "-1.0, 2.0"):
        found = probe.values(field, f"grass_disruption_at(vec2({corner})).rgb")
        assert np.allclose(found, (0.2, 0.4, 1), atol=1e-3)


def test_the_viewport_follows_a_map_that_changes_and_is_packed_at_once(window):
    window.run(f"{ADD}; api.set_map(field, 'burn', np.zeros((8, 8)))")
    assert grass(window) > 0.3
    window.run("""
        image = field.settings()["burn_map"]
        image.pixels.foreach_set(np.ones(len(image.pixels), np.float32))
        image.pack()
        bpy.context.area.tag_redraw()
    """)
    assert grass(window) < 0.01


def test_a_broken_program_costs_only_its_own_field(window, break_shader):
    break_shader("shell.frag", "1")
    window.run("api.add_field(ground, 'shells'); api.add_field(ground, density=100); None")
    window.open_panel()
    assert grass(window) > 0.3
    shells, blades = window.run(FAILURES)
    assert "The shell shader does not compile" in shells
    assert blades is None

    window.run("bpy.context.view_layer.objects.active = api.fields()[0].object")
    sidebar = window.viewport("next(r for r in bpy.context.area.regions if r.type == 'UI')")
    assert (sidebar[..., 0].astype(int) - sidebar[..., 1] > 20).mean() > 0.001  # An alert is red.
    before = window.run("COUNTS['programs']"), window.log.count("no_such_function")
    for x in range(3):
        window.run(f"look(({x}, -5, 2), (0, 0, 0))")
        window.settle()
    assert (window.run("COUNTS['programs']"), window.log.count("no_such_function")) == before
    with pytest.raises(RuntimeError, match=r"GrassError: Cannot draw .*shell shader"):
        window.run("bpy.context.scene.render.resolution_percentage = 9; api.render_preview()")
    window.run("api.fields()[0].update('meadow', density=10); None")
    window.settle()
    assert window.run(FAILURES) == [None, None]


@pytest.mark.parametrize(
    ("file", "when"),
    [("resolve.frag", "1"), ("frame", "GRASS_CASTING"), ("frame", "GRASS_SHADOWS")],
)
def test_grass_draws_without_a_broken_helper(window, break_shader, file, when):
    break_shader(file, when)
    errors = window.log.count("no_such_function")
    window.run(f"""
        {ADD}
        field.update(cast_shadows=True, density=100)
        demo_scene.daylight(bpy.context.scene)
        bpy.context.window_manager.grass_smooth = True
    """)
    window.settle()
    assert grass(window) > 0.3
    assert window.run(FAILURES) == [None]
    assert window.log.count("no_such_function") > errors


def test_a_picture_names_the_field_that_cannot_be_drawn(field, tmp_path, monkeypatch):
    scenes.camera((0, -3, 2))
    scenes.picture(8, 8)  # It skips the test where there is no GPU.
    field.object.name = "Lawn"
    monkeypatch.setattr(glsl, "SHADERS", shutil.copytree(glsl.SHADERS, tmp_path / "shaders"))
    (glsl.SHADERS / "viewport/plant.frag.glsl").write_text("void main() { no_such_function(); }")
    uploads.release()
    try:
        with pytest.raises(api.GrassError, match=r"Cannot draw Lawn\. The plant shader does not"):
            api.save_preview(tmp_path / "a.png", (32, 20))
    finally:
        uploads.release()
    assert not (tmp_path / "a.png").exists()
