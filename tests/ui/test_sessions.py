"""Seeded random sessions. GRASS_STEPS and GRASS_SEED give a longer or another one."""

import os
from pathlib import Path

import numpy as np
import pytest
from screens import ADD, change, grass, motion

STEPS, SEED = int(os.environ.get("GRASS_STEPS", 20)), int(os.environ.get("GRASS_SEED", 1))
MOST_GROWTH = 15, 50
"""Megabytes and Python objects. Without a leak, a repeat of 20 steps adds up to 13 and 18."""


@pytest.fixture
def session(window, tmp_path):
    window.run(f"""
        import sys
        sys.path.append({str(Path(__file__).parent)!r})
        import sessions
        session, handlers = sessions.Session({SEED}, {str(tmp_path)!r}), sessions.handlers()
        bpy.ops.ed.undo_push(message="Start")
    """)
    yield window
    window.run("while len(bpy.context.window_manager.windows) > 1: session.do_windows()")


def rest(window):
    for _ in range(150):
        window.settle()
        if not window.run("sessions.is_busy()"):
            return
    pytest.fail("The add-on's timer does not stop.")


def memory_of_an_empty_file(session):
    session.run("session.start_again()")
    rest(session)
    return np.array(session.run("sessions.memory()"))


def assert_repeating_leaks_nothing(session, steps):
    """Takes the first steps again. A cache fills once, but a leak grows each time."""
    memory = [memory_of_an_empty_file(session)]
    for _ in range(3):
        for _ in range(steps):
            session.run("session.step()")
            session.run("sessions.arrange(); look((0, -5, 3), (0, 0, 0))")
            rest(session)
        memory.append(memory_of_an_empty_file(session))
        if all(memory[-1] - memory[-2] < MOST_GROWTH):
            return
    pytest.fail(f"Each repeat leaks. Megabytes and objects: {np.diff(memory, axis=0).tolist()}")


def test_a_random_session_leaves_no_traceback_stale_picture_or_handler(session):
    session.open_panel()
    taken, memory = [], []
    for number in range(STEPS):
        taken.append(session.run("session.step()"))
        session.run("sessions.arrange(); look((0, -5, 3), (0, 0, 0))")
        rest(session)
        if taken[-1] == "do_render":  # Blender leaves black a view that was moved as it began.
            session.run("sessions.deferred.redraw()")
        story = f"Step {number}, after {taken[-12:]}"
        assert "Traceback" not in session.log, f"{story}\n{session.log[-2500:]}"
        assert session.run("sessions.check(); sessions.handlers() == handlers"), story
        if number % 3 == 0:
            before = session.viewport().copy()
            session.run("sessions.forget_all()")
            rest(session)
            assert change(before, session.viewport()) < 0.002, story
        if taken[-1] == "do_new_file":  # Only an empty file compares with another.
            memory.append(session.run("sessions.memory()"))
            print(number, *memory[-1], flush=True)
    if len(memory) >= 20:  # Blender fills its own caches during the first half.
        earlier, later = np.array_split(memory[len(memory) // 2 :], 2)
        assert all(np.median(later, axis=0) < 1.1 * np.median(earlier, axis=0))
    assert_repeating_leaks_nothing(session, min(STEPS, 20))


def test_a_scenes_full_copy_has_its_own_field_ground_and_wind(session):
    session.run(f"{ADD}; field.update(density=20)")
    rest(session)
    session.run("bpy.ops.scene.new(type='FULL_COPY'); None")
    rest(session)
    session.run(
        "copy = api.fields()[0]; copy.update(wind_speed=9); copy.settings()['ground'].scale *= 0.5"
    )
    assert session.run("field.count, copy.count, field.settings()['wind_speed']") == (
        1280,
        320,
        2.5,
    )


def test_a_full_copy_of_a_scene_without_a_ground_has_its_own_field(session):
    session.run(f"{ADD}; field.update(density=5); bpy.data.objects.remove(ground)")
    rest(session)
    session.run("bpy.ops.scene.new(type='FULL_COPY'); None")
    rest(session)
    session.run("sessions.parts.Parts(api.fields()[0].object)[inputs.DENSITY] = 9")
    assert session.run("field.settings()['density']") == 5


@pytest.mark.parametrize("how", ["append", "link"])
def test_a_field_from_another_file_shows_and_its_hidden_objects_stay_hidden(session, how):
    path = Path(__file__).parents[1] / "stored" / "field-1.blend"
    session.run(
        f"ground.hide_set(True); bpy.ops.wm.{how}(directory='{path}/Object/', filename='Grass')"
    )
    session.open_panel()
    rest(session)
    assert grass(session) > 0.1
    assert session.run("sum(map(sessions.parts.is_part, bpy.context.scene.objects))") == 1


@pytest.mark.parametrize("setting", ["mask_noise", "open_world"])
def test_a_hidden_field_comes_to_rest(session, setting):
    session.run(f"{ADD}; field.object.hide_set(True); field.update(density=5, {setting}=True)")
    rest(session)


def test_an_open_world_outlives_its_ground(session):
    session.run(f"{ADD}; field.update(density=5, open_world=True)")
    rest(session)
    session.run("bpy.data.objects.remove(ground); bpy.ops.wm.redraw_timer(iterations=1); None")
    assert grass(session) < 0.01


def test_removing_a_field_whose_ground_has_a_linked_namesake(session):
    path = Path(__file__).parents[1] / "stored" / "field-1.blend"
    session.run(f"""
        {ADD}
        bpy.context.scene.collection.objects.unlink(ground)
        bpy.ops.wm.link(directory="{path}/Object/", filename="Ground")
        bpy.context.view_layer.objects.active = field.object
        bpy.ops.grass.remove()
    """)
    assert session.run("api.fields()") == []


def test_undo_brings_back_an_open_worlds_terrain(session):
    session.run(
        f"{ADD}; field.update(density=20, open_world=True); bpy.ops.ed.undo_push(message='A')"
    )
    session.run("field.update(mask_noise=True); bpy.ops.ed.undo_push(message='B')")
    rest(session)
    assert session.run("len(field.roots())") < 1100
    session.run("bpy.ops.ed.undo(); None")
    rest(session)
    assert session.run("len(api.fields()[0].roots())") == pytest.approx(1280, rel=0.05)


@pytest.mark.parametrize(
    "change",
    [
        "field.update('wheat', density=3)",
        "field.remove(); bpy.data.orphans_purge(do_recursive=True)",
    ],
)
def test_an_undo_brings_grass_back_to_a_view_layer_that_was_idle(session, change):
    for code in (
        f"{ADD}; field.update(density=20)",
        "bpy.ops.scene.view_layer_add(); bpy.ops.ed.undo_push(message='A')",
        f"{change}; [bpy.data.materials.new('Takes the freed memory') for _ in range(30)]",
        "bpy.ops.ed.undo_push(message='B'); bpy.ops.ed.undo()",
        "bpy.context.window.view_layer = bpy.context.scene.view_layers[0]",
    ):
        session.run(f"{code}; None")
        rest(session)
    assert session.run("api.fields()[0].count") == 1280
    assert grass(session) > 0.3


def edited_in_the_panel(session, edit):
    """The panel records its step first, and the upkeep follows."""
    session.run(f"{ADD}; field.update(density=20)")
    session.run("bpy.ops.mesh.primitive_cone_add(location=(0, 0, -9)); leaf = bpy.context.object")
    for code in ("", "", f"own = sessions.parts.Parts(field.object); {edit}"):
        rest(session)
        before = session.viewport().copy()
        session.run(f"{code}\nbpy.ops.ed.undo_push(message='Step')")
    rest(session)
    return before


@pytest.mark.parametrize(
    "edit",
    [
        "own[inputs.STYLE] = 2",
        "own[inputs.OPEN_WORLD] = True",
        "own[inputs.OF_SETTING['mask_noise']] = True",
        "own[inputs.OF_SETTING['plant']] = leaf",
    ],
)
def test_undo_and_redo_take_back_what_followed_an_edit_in_the_panel(session, edit):
    before = edited_in_the_panel(session, edit)
    after = session.viewport().copy()
    assert change(before, after) > 0.05
    for action, expected in (("undo", before), ("redo", after), ("undo", before)):
        assert session.run(f"bpy.ops.ed.{action}(); sessions.freed_inputs()") == []
        rest(session)
        assert change(expected, session.viewport()) < 0.002
    assert session.run("bpy.context.preferences.edit.use_global_undo")


def test_undo_is_safe_after_the_add_on_is_turned_off(session):
    edited_in_the_panel(session, "own[inputs.STYLE] = 2")
    session.run("sessions.addon_utils.disable(sessions.ADD_ON)")
    session.settle()
    freed = session.run("bpy.ops.ed.undo(); sessions.freed_inputs()")
    session.run("sessions.addon_utils.enable(sessions.ADD_ON, default_set=True); None")
    assert freed == []


def test_a_full_copy_grows_on_its_own_copies_of_several_grounds(session):
    session.run("other = demo_scene.hills(2, 0); other.location.x = 6")
    session.run("api.add_field([ground, other], density=5); None")
    session.run("bpy.ops.scene.new(type='FULL_COPY'); None")
    rest(session)
    session.run(
        "for obj in bpy.context.scene.objects: obj.location.z += 3 * ('Ground' in obj.name)"
    )
    assert session.run("set(api.fields()[0].roots()[:, 2].round(3).tolist())") == {3}


def test_undo_takes_back_a_worlds_light_and_an_image_without_a_false_note(session):
    session.run(f"""
        {ADD}
        field.update(density=20)
        demo_scene.daylight(bpy.context.scene)
        nodes = bpy.context.scene.world.node_tree.nodes
        light = next(node for node in nodes if node.type == "BACKGROUND").inputs["Strength"]
    """)
    for code in ("", "light.default_value = 4", "field.update(texture=sessions.grey())"):
        session.run(f"{code}\nbpy.ops.ed.undo_push(message='Step')")
        rest(session)
        if not code:
            before = session.viewport().copy()
    assert change(before, session.viewport()) > 0.1
    session.run("bpy.ops.ed.undo(); bpy.ops.ed.undo(); None")
    rest(session)
    assert change(before, session.viewport()) < 0.002
    assert session.run("api.fields()[0].notes") == []


def test_undo_leaves_no_tint_from_before_the_step(session):
    session.run(f"{ADD}; field.update(density=2, mask_noise=True, mask_noise_size=2)")
    for code in ("", "sessions.parts.Parts(field.object)[inputs.OF_SETTING['seed']] = 9", ""):
        rest(session)
        before = session.viewport().copy()
        session.run(f"{code}\nbpy.ops.ed.undo_push(message='Step')")
        if not code:  # As in a long session, nothing is left to make an undo load it all.
            session.run("from grass_addon.blender import undo; undo._state.is_unrecorded = False")
    session.run("bpy.ops.ed.undo(); None")
    rest(session)
    assert change(before, session.viewport()) < 0.002


def test_the_wind_blows_on_after_a_render(session):
    session.run(f"{ADD}; bpy.context.window_manager.grass_animate = True")
    session.settle()
    session.run("session.do_render()")
    rest(session)
    session.settle()
    assert grass(session) > 0.3
    assert motion(session) > 0.03


def test_a_hidden_open_world_without_a_ground_comes_to_rest(session):
    session.run(f"{ADD}; field.update(density=5, open_world=True); field.object.hide_set(True)")
    session.run("bpy.data.objects.remove(ground); bpy.context.view_layer.update()")
    rest(session)
    session.run("bpy.context.scene.render.fps = 25")
    counted = []
    for _ in range(4):  # Each piece of data that is made takes a number.
        rest(session)
        counted.append(session.run("bpy.data.texts.new('Count').session_uid"))
    assert counted[-1] - counted[-2] == 1
