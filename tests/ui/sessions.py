"""What an artist does in a session, as steps that run inside a real window."""

import ctypes
import gc
import random
from contextlib import suppress
from pathlib import Path

import addon_utils
import bpy
import numpy as np

from grass_addon import api
from grass_addon.blender import images, tags
from grass_addon.blender.scenes import is_in_layer
from grass_addon.core.settings import inputs, table
from grass_addon.field import find, parts
from grass_addon.field.handlers import _catch_up
from grass_addon.preview import deferred, handler
from grass_addon.studio import demo_scene

context, ops = bpy.context, bpy.ops
ADD_ON = "bl_ext.user_default.grass_addon"
EDITS = [
    {"density": 4}, {"density": 12}, {"color_young": "#d04080"}, {"color_young": "#40a020"},
    {"seed": 5}, {"mask_noise": True}, {"mask_noise": False}, {"open_world": True},
    {"open_world": False}, {"display": "instances"}, {"display": "live"}, {"cast_shadows": True},
    {"wind_speed": 7}, {"style": "cards"}, {"style": "blades"},
    {"style": "shells", "shell_count": 2},
]  # fmt: skip


class Session:
    """Each `do_` method is a step. One that does not fit the present state does nothing."""

    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), Path(folder)

    def step(self):
        steps = [name for name in dir(self) if name.startswith("do_")]
        name = self.random.choice(steps + ["do_edit", "do_undo", "do_undo", "do_redo"] * 2)
        return self.take(name if self.fields() or name in ("do_undo", "do_redo") else "do_add")

    def take(self, name):
        if name not in ("do_undo", "do_redo") and context.mode != "OBJECT":
            ops.object.mode_set(mode="OBJECT")
        if getattr(self, name)() is not False:
            ops.ed.undo_push(message=name)
        return name

    def fields(self, local=False):
        found = [each for each in api.fields() if is_in_layer(context.view_layer, each.object)]
        return [each for each in found if not local or parts.is_editable(each.object)]

    def field(self):
        return self.random.choice(self.fields(local=True) or [None])

    def ground(self):
        ground = (field := self.field()) and field.settings()["ground"]
        return (
            ground if ground in context.view_layer.objects.values() and not ground.library else None
        )

    def select(self, *objects):
        ops.object.select_all(action="DESELECT")
        for obj in objects:
            obj.hide_set(False)
            obj.select_set(True)
        context.view_layer.objects.active = objects[0]

    def do_add(self):
        if len(self.fields()) < 3:
            self.select(self.ground() or demo_scene.hills(4, 0.4))
            ops.grass.add()
            api.Field(context.view_layer.objects.active).update(density=8)

    def do_edit(self):
        if field := self.field():  # As the panel does it, without the api's own upkeep.
            parts.Parts(field.object).write_settings(table.stored_values(self.random.choice(EDITS)))

    def do_preset(self):
        if (field := self.field()) and not field.problem:
            field.update(self.random.choice(["meadow", "stylized", "wheat"]), density=6)

    def do_paint(self):
        if (field := self.field()) and not field.problem:
            api.set_map(field, "cut", [[self.random.random(), 0]])
            self.select(field.object)
            ops.grass.paint(map="cut")

    def do_undo(self):
        return ops.ed.undo.poll() and not ops.ed.undo()

    def do_redo(self):
        return ops.ed.redo.poll() and not ops.ed.redo()

    def do_frame(self):
        context.scene.frame_set(self.random.randrange(1, 50))

    def do_rename(self):
        for obj in filter(None, [self.ground(), (field := self.field()) and field.object]):
            obj.name = self.random.choice(["Grass", "Ground", "Grass Roots", 'é "a"'])

    def do_duplicate(self):
        if len(self.fields()) < 3 and (field := self.field()):
            self.select(*filter(None, [field.object, self.random.choice([None, self.ground()])]))
            ops.object.duplicate(linked=self.random.random() < 0.3)

    def do_delete_field(self):
        self.select(self.random.choice(self.fields()).object)
        self.random.choice([ops.object.delete, ops.grass.remove])()

    def do_delete_ground(self):
        if ground := self.ground():
            self.select(ground)
            ops.object.delete() if self.random.random() < 0.5 else bpy.data.objects.remove(ground)

    def do_move_ground(self):
        if ground := self.ground():
            ground.location.z = self.random.random()
            ground.scale.x = self.random.choice([1, -1, 0.6])

    def do_edit_ground(self):
        if ground := self.ground():
            self.select(ground)
            ops.object.mode_set(mode="EDIT")
            ops.mesh.select_all(action="SELECT")
            ops.transform.translate(value=(0, 0, self.random.uniform(-0.3, 0.3)))

    def do_sculpt_ground(self):
        if ground := self.ground():
            self.select(ground)
            ops.object.mode_set(mode="SCULPT")
            if not context.tool_settings.sculpt.brush:  # Debian's 4.3 ships none.
                (brush := bpy.data.brushes.new("Own", mode="SCULPT")).asset_mark()
                ops.brush.asset_activate(
                    asset_library_type="LOCAL", relative_asset_identifier=f"Brush/{brush.name}"
                )
            ops.sculpt.mesh_filter(type="INFLATE", strength=self.random.uniform(-0.3, 0.3))

    def do_hide(self):
        obj = self.random.choice(self.fields()).object
        obj.hide_set(not obj.hide_get())

    def do_purge(self):
        bpy.data.orphans_purge(do_recursive=True)

    def do_new_file(self):
        return not ops.wm.read_homefile(use_empty=True)

    def do_save(self):
        ops.wm.save_as_mainfile(filepath=str(self.folder / "session.blend"))
        return False

    def do_reopen(self):
        self.do_save()
        return not ops.wm.open_mainfile(filepath=bpy.data.filepath)

    def do_revert(self):
        return bool(bpy.data.filepath) and not ops.wm.revert_mainfile()

    def do_append_or_link(self):
        if len(self.fields()) < 3:
            path = Path(__file__).parents[1] / "stored" / self.random.choice(["field-1", "field-2"])
            self.random.choice([ops.wm.append, ops.wm.link])(
                directory=f"{path}.blend/Object/", filename="Grass"
            )

    def do_make_local(self):
        if linked := [each.object for each in self.fields() if each.object.library]:
            self.select(linked[0])
            if self.random.random() < 0.5:
                ops.object.make_local(type="SELECT_OBJECT")
            else:
                linked[0].override_create(remap_local_usages=True)

    def do_use_an_object(self):
        if field := self.field():
            ops.mesh.primitive_cone_add(vertices=4, radius1=0.3, depth=0.6)
            name = self.random.choice(["plant", "mask_clear", "pushers"])
            value = context.object
            if name != "plant":
                context.scene.collection.children.link(value := bpy.data.collections.new("Props"))
                value.objects.link(context.object)
            parts.Parts(field.object).write_settings({name: value})

    def do_scenes(self):
        if len(bpy.data.scenes) > 2:
            ops.scene.delete()
        elif self.random.random() < 0.5:
            context.window.scene = self.random.choice(bpy.data.scenes.values())
        else:
            ops.scene.new(type=self.random.choice(["NEW", "LINK_COPY", "FULL_COPY"]))

    def do_view_layers(self):
        (
            ops.scene.view_layer_remove
            if len(context.scene.view_layers) > 1
            else ops.scene.view_layer_add
        )()

    def do_windows(self):
        if len(windows := context.window_manager.windows) == 1:
            ops.wm.window_new_main()
        else:
            with context.temp_override(window=windows[-1]):
                ops.wm.window_close()
        return False

    def do_quad_view(self):
        ops.screen.region_quadview()
        return False

    def do_render(self):
        scene = context.scene
        if not scene.camera:
            demo_scene.camera(scene, np.array([(-2, -2, 1), (2, 2, 0)]), 1)
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
        scene.render.resolution_x, scene.render.resolution_y = 32, 32
        context.preferences.view.render_display_type = "NONE"
        ops.ed.undo_push(message="Render settings")
        ops.render.render("INVOKE_DEFAULT")
        return False

    def do_disable_and_enable(self):
        addon_utils.disable(ADD_ON)
        assert handlers() == []
        addon_utils.enable(ADD_ON, default_set=True)
        return False


def grey():
    return images.from_pixels("Grey", np.full((4, 4, 3), 0.5))


def handlers():
    lists = (each for each in bpy.app.handlers if isinstance(each, list))
    return sorted(each.__qualname__ for own in lists for each in own if "grass" in each.__module__)


def freed_inputs():
    """The inputs of fields that point at data which the file no longer has."""
    living = {data.as_pointer() for data in bpy.data.user_map()}
    return [
        key.title
        for field in filter(parts.try_parts, bpy.data.objects)
        for part in parts.Parts(field)
        for key in (*inputs.OF_SETTING.values(), *inputs.LINK_TO.values(), *inputs.HIDDEN)
        if key in part
        and isinstance(value := part[key], bpy.types.ID)
        and value.as_pointer() not in living
    ]


def check():
    """All that must hold between steps."""
    assert freed_inputs() == []
    fields = [each for scene in bpy.data.scenes for each in find.fields_in(scene)]
    own = [parts.Parts(each) for each in set(fields) if parts.is_editable(each)]
    assert len({each.roots.object for each in own}) == len(own), "Two fields share their roots."
    assert not any(each.roots.object.users_scene for each in own), "Roots are in a scene."
    canvases = [obj for obj in bpy.data.objects if tags.role_of(obj) == "canvas"]
    assert len(canvases) <= 1 or all(obj.mode != "OBJECT" for obj in canvases), "A canvas is left."


def forget_all():
    """The picture must be the same afterward, or it was stale."""
    handler._cache.clear()
    for obj in bpy.data.objects:
        if parts.is_part(obj):
            obj.update_tag()


def memory():
    """Megabytes that are resident, and Python's objects."""
    gc.collect()
    libraries = ctypes.CDLL(None)
    libraries.malloc_trim(0)
    if hasattr(libraries, "scalable_allocation_command"):  # 5.2 allocates through TBB.
        libraries.scalable_allocation_command(0, None)  # It gives back what has been freed.
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6, len(gc.get_objects())


def is_busy():
    is_due = bpy.app.timers.is_registered(_catch_up) and context.mode != "PAINT_TEXTURE"
    return (
        is_due or bpy.app.timers.is_registered(deferred._work) or bpy.app.is_job_running("RENDER")
    )


def arrange():
    """A still view with the panel open, whatever file the last step has left."""
    manager = context.window_manager
    manager.grass_animate = manager.grass_smooth = context.preferences.view.show_tooltips = False
    for area in (area for window in manager.windows for area in window.screen.areas):
        if area.type == "VIEW_3D":
            area.spaces[0].show_region_ui = True
            with suppress(TypeError, AttributeError):  # The tab exists once it has been drawn.
                next(
                    each for each in area.regions if each.type == "UI"
                ).active_panel_category = "Grass"
