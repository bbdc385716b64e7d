import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.core.images import card_patterns, filters


def saved(pixels, path, kind, depth="8"):
    scene = bpy.context.scene
    settings = scene.render.image_settings
    settings.file_format, settings.color_mode, settings.color_depth = kind, "RGBA", depth
    scene.render.dither_intensity = 0
    scenes.image(pixels).save_render(str(path), scene=scene)
    settings.file_format, settings.color_depth = "PNG", "8"
    return path


def missing(tmp_path):
    image = bpy.data.images.new("Gone", 1, 1)
    image.source, image.filepath = "FILE", str(tmp_path / "gone.png")
    return image


@pytest.mark.parametrize("setting", ["texture", "noise_image", "flow_image", "growth_map"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (missing, "Gone is missing"),
        (lambda _: bpy.data.images.new("New", 8, 8), "New is empty"),
        (lambda _: scenes.image(np.zeros((4, 4, 4)) + (1, 1, 1, 0)), "is empty"),  # noqa: RUF005
    ],
)
def test_an_image_that_cannot_serve_gives_the_default_and_a_note(
    ground, tmp_path, setting, make, cause
):
    field = api.add_field(ground, "cards")
    scenes.camera((0, -3, 2))
    default = scenes.picture(64, 40)
    with pytest.warns(api.GrassWarning, match=cause):
        field.update(**{setting: make(tmp_path)})
    assert cause in field.notes[0]
    assert np.array_equal(scenes.picture(64, 40), default)
    field.update(**{setting: None})
    assert field.notes == []


@pytest.mark.parametrize(
    ("name", "kind", "depth"),
    [("a.png", "PNG", "16"), ("a.exr", "OPEN_EXR", "16"), ("a.tga", "TARGA", "8")],
)
def test_a_texture_looks_the_same_in_any_format(ground, tmp_path, name, kind, depth):
    pixels = card_patterns.flowers()[::4, ::4]
    field = api.add_field(ground, "cards", texture=saved(pixels, tmp_path / "plain.png", "PNG"))
    scenes.camera((0, -3, 2))
    plain = scenes.picture()
    field.update(texture=str(saved(pixels, tmp_path / name, kind, depth)))
    assert np.abs(scenes.picture() - plain).mean() < 0.004


def test_the_artists_image_is_not_changed_and_old_copies_go(field):
    mine = scenes.image(np.full((4, 4, 3), 0.5))
    field.update(flow_image=mine)
    count = len(bpy.data.images)
    mine.pixels[0] = 1
    field.update(flow_image=mine)
    assert len(bpy.data.images) == count
    assert (mine.colorspace_settings.name, mine.packed_file) == ("sRGB", None)


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.png", "Cannot read"), ("text.png", ".* is not an image")]
)
def test_a_wrong_path_is_an_error_that_changes_nothing(field, tmp_path, name, cause):
    (tmp_path / "text.png").write_text("A page that a browser has saved")
    before = scenes.inventory()
    with pytest.raises(api.GrassError, match=f"texture: {cause}"):
        field.update(texture=tmp_path / name)
    assert scenes.inventory() == before


@pytest.mark.parametrize("shape", [(1, 7), (33, 20), (64, 64)])
def test_clear_texels_take_the_colour_around_them(shape):
    pixels = np.zeros((*shape, 4))
    pixels[0, 3] = 0.2, 0.6, 0.1, 1
    bled = filters.bled(pixels)
    assert np.allclose(bled[..., :3], (0.2, 0.6, 0.1))
    assert np.array_equal(bled[..., 3], pixels[..., 3])
