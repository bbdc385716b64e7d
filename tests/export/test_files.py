"""Files on other people's disks: full ones, shared ones, and those that ignore case."""

import os
import signal
import stat
from contextlib import contextmanager

import bpy
import pytest
from recipes import in_this_blender, saved, variants

from grass_addon import api
from grass_addon.batch.recipes import outputs
from grass_addon.batch.worker import sheet, writing
from grass_addon.core import endings, files
from grass_addon.export import obj

resource = pytest.importorskip("resource", reason="It needs POSIX's limits and permissions.")


@contextmanager
def room_for(size):
    """A limit on a file's size stands in for a full disk."""
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler or signal.SIG_DFL)


def listing(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def check_full_disk(folder, write):
    write()
    before = listing(folder)
    largest = max(len(content) for content in before.values() if content)
    for size in (largest // 2, largest * 19 // 20):
        with room_for(size), pytest.raises(api.GrassError, match=r"File too large\. Make room"):
            write()
        assert listing(folder) == before


@pytest.mark.parametrize("name", ["field.obj", "field.glb", "scene.blend", "render.png", "maps"])
def test_a_full_disk_is_an_error_and_leaves_the_earlier_output(tmp_path, name):
    text = f"outputs = '{name}'\nground.size = 2\npicture = {{ size = [200, 120], samples = 1 }}"
    (variant,), built = variants(tmp_path, text), in_this_blender(saved(tmp_path, text))
    (output,) = outputs.list_outputs(variant)
    check_full_disk(tmp_path, lambda: writing.write(output, tmp_path, built, variant.recipe))


def test_a_full_disk_leaves_the_earlier_scene_recipe_and_sheet(field, tmp_path):
    cell = {"name": "0001", "labels": ["a = 1"] * 40, "picture": None, "failed": True}
    bpy.ops.mesh.primitive_uv_sphere_add(segments=128, ring_count=64)  # More than the grass.
    writers = {
        "a.glb": api.export_scene,
        "a.toml": api.save_recipe,
        "a.png": lambda path: sheet.write(path, [cell] * 4),
    }
    for name, write in writers.items():
        path = tmp_path / name / name
        check_full_disk(path.parent, lambda write=write, path=path: write(path))


@pytest.mark.parametrize("compress", [False, True])
def test_a_cut_blend_is_told_from_a_whole_one(tmp_path, compress):
    path = tmp_path / "a.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=compress)
    assert endings.is_whole(path)
    for size in (path.stat().st_size - 1, 4096, 0):
        os.truncate(path, size)
        assert not endings.is_whole(path)


def test_an_obj_that_lacks_a_stretch_is_told_from_a_whole_one(field, tmp_path):
    api.export_field(field, path := tmp_path / "a.obj")
    text = path.read_bytes()
    counts = text.count(b"\nv "), text.count(b"\nf ")
    assert obj._is_whole(path, *counts)
    for kind in (b"\nv ", b"\nvn", b"\nf "):
        start = text.index(kind) + 100
        path.write_bytes(text[:start] + text[start + 4096 :])
        assert not obj._is_whole(path, *counts)


def test_outputs_and_their_drafts_have_the_usual_permissions(field, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "file").touch()
    with files.replacing(tmp_path / "a.txt") as draft:
        draft.touch()
        # On Windows a file keeps the permissions of the folder in which it was made.
        assert draft.parent.stat().st_mode == (tmp_path / "folder").stat().st_mode
    api.export_field(field, tmp_path / "a.obj")
    paths = [tmp_path / name for name in ("a.txt", "a.obj", "folder/file")]
    assert len({stat.S_IMODE(path.stat().st_mode) for path in paths}) == 1


def test_a_users_file_whose_name_differs_only_in_case_is_spared(field, tmp_path):
    (tmp_path / "Grass.tscn").write_text("mine")
    with pytest.raises(api.GrassError, match=r"Grass\.tscn is not from an export"):
        api.export_godot(field, tmp_path)
    assert listing(tmp_path) == {tmp_path / "Grass.tscn": b"mine"}


def test_each_obj_has_a_texture_of_its_own(ground, tmp_path):
    field = api.add_field(ground, "cards")
    stems = ["a_b", "a.b", "a b", "a  b", "a+b", "aéb", "aèb", "草", "花", "-a", "_a"]
    textures = []
    for stem in stems:
        api.export_blade(field, tmp_path / f"{stem}.obj")
        assert f"\nmtllib {stem}.mtl\n" in (tmp_path / f"{stem}.obj").read_text(encoding="utf-8")
        *_, keyword, name = (tmp_path / f"{stem}.mtl").read_text(encoding="utf-8").split()
        assert keyword == "map_d" and (tmp_path / name).is_file()
        textures.append(name)
    assert len(set(textures)) == len(stems)
    assert textures[:2] == ["a_b_texture_1.png", "a.b_texture_1.png"]
