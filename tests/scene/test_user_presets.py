import shutil

import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.api import user_presets
from grass_addon.core.images import card_patterns


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(user_presets, "folder", lambda: tmp_path / "presets")


def test_a_saved_preset_is_one_file_that_gives_the_same_picture_elsewhere(ground, tmp_path):
    field = api.add_field(
        ground, "wheat", color_tip="#ff8040", texture=scenes.image(card_patterns.tuft())
    )
    scenes.camera((0, -3, 2))
    picture, before = scenes.picture(), scenes.inventory()
    path = api.save_preset(field, "Blé d'or".replace("'", " "))
    assert scenes.inventory() == before
    assert scenes.read_png(path.with_suffix(".png")).std() > 0.05
    shared = shutil.copy(path, tmp_path)
    api.remove_preset(path.stem)
    assert path.stem not in api.preset_names()
    field.update("meadow")
    api.install_preset(shared)
    field.update("BLÉ D OR")
    assert np.abs(scenes.picture() - picture).mean() < 0.001


@pytest.mark.parametrize(
    ("name", "cause"), [("../a", "cannot name"), ("", "cannot name"), ("Lawn", "built-in")]
)
def test_a_wrong_name_is_refused(field, name, cause):
    with pytest.raises(api.GrassError, match=cause):
        api.save_preset(field, name)


def test_a_preset_is_replaced_only_on_request(field):
    text = api.save_preset(field, "mine").read_text()
    field.update(bend=0.1)
    with pytest.raises(api.GrassError, match="already have"):
        api.save_preset(field, "Mine")
    assert api.save_preset(field, "mine", overwrite=True).read_text() != text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer version"),
        ("seed = 1", "belongs to a scene"),
        ("texture = '/etc'x", "a.toml"),
    ],
)
def test_a_wrong_file_is_not_installed(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(api.GrassError, match=cause):
        api.install_preset(tmp_path / "a.toml")
    assert "a" not in api.preset_names()
