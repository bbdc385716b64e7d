"""A small scene, and the edits that a script might make to it and to its field."""

import bpy
import numpy as np
import scenes

from grass_addon import api
from grass_addon.blender import compat, images
from grass_addon.core.settings.inputs import OF_SETTING
from grass_addon.core.settings.table import SETTINGS
from grass_addon.field.parts import Parts
from grass_addon.studio import demo_scene

CHOICES = {
    "seed": range(99), "density": (20, 35), "slope_limit": (12, 80), "open_world": (False, True),
    "style": ("blades", "stylized", "cards", "shells"), "mask_noise": (False, True),
    "mask_noise_cover": (0.4, 0.7), "mask_clear_margin": (0, 0.4), "mask_curve_width": (0.2, 0.7),
    "mask_border": (False, True), "mask_image_invert": (False, True), "ground_tint": (0.5, 1),
    "card_pattern": SETTINGS["card_pattern"].choices, "use_ground_color": (False, True),
}  # fmt: skip


class Level:
    """Edits made before `add_field` give the field that a new user would get in their place."""

    def __init__(self, folder, seed, **settings):
        demo_scene.clear()
        scene = bpy.context.scene
        scene.frame_set(1)
        demo_scene.daylight(scene)
        scenes.sun_from((-0.5, 0.35, 0.7), 4, 0.4)
        scenes.camera((0, -3, 5))
        self.random, self.field, self.file = np.random.default_rng(seed), None, folder / "map.png"
        self.ground = demo_scene.hills(4, 0.3)
        self.ground.vertex_groups.new(name="Grass")
        self.paint_weights()
        self.rock = scenes.primitive("cube", size=1, location=(1, 1, 0))
        self.rocks = bpy.data.collections.new("Rocks")
        self.rocks.objects.link(self.rock)
        self.pebble = bpy.data.objects.new("Pebble", self.rock.data.copy())
        self.rocks.objects.link(instance := scenes.instance_of(self.pebble))
        instance.hide_viewport = instance.hide_render = True
        self.path = scenes.curve([(-2, -1), (2, -1)])
        self.write_file()
        self.mask, self.colors = scenes.image(self.pixels()), bpy.data.images.load(str(self.file))
        self.plant = scenes.leaf(image=self.colors)
        self.painted = {}
        self.settings = {
            "density": 30, "mask_clear": self.rocks, "mask_curve": self.path, "shell_count": 4,
            "mask_curve_width": 0.4, "mask_group": "Grass", "mask_image": self.mask,
            "mask_noise": True, "mask_noise_size": 2, "mask_noise_cover": 0.8,
            "ground_image": self.colors, "use_ground_color": True,
            # A field that starts with a plant would get other defaults for these.
            "size_small": 0.3, "size_large": 0.5, "clumping": 0.5, "bend": 0.4, "lean": 10,
            "edge_widening": 0.3, "occlusion": 0.5, "ground_tint": 1,
        } | settings  # fmt: skip

    def add_field(self):
        self.field = api.add_field(self.ground, **self.settings)
        for role, values in self.painted.items():
            api.set_map(self.field, role, values)

    def pixels(self):
        """Mostly bright, so that several masks leave some grass."""
        pixels = np.ones((4, 4, 4), np.float32)
        pixels[..., :3] = self.random.random((4, 4, 3)) ** 0.5
        return pixels * np.where(self.random.random((4, 4, 1)) < 0.2, (0, 0, 0, 1), 1)

    def choose_setting(self):
        name = str(self.random.choice(list(CHOICES)))
        self.settings[name] = CHOICES[name][self.random.integers(len(CHOICES[name]))]
        return name, self.settings[name]

    def set_through_api(self):
        name, value = self.choose_setting()
        if self.field:
            self.field.update(**{name: value})

    def set_modifier_input(self):
        self.set_input(*self.choose_setting())

    def set_input(self, name, value):
        self.settings[name] = value
        if self.field:
            Parts(self.field.object)[OF_SETTING[name]] = SETTINGS[name].stored(value)

    def reseed(self):
        self.set_input("seed", int(self.random.integers(999)))

    def move_rock(self):
        self.rock.location.xy = self.random.uniform(-1.5, 1.5, 2)

    def reshape_rock(self):
        for vertex in self.rock.data.vertices:
            vertex.co.x = np.sign(vertex.co.x) * self.random.uniform(0.2, 1)

    def add_rock(self):
        self.rocks.objects.link(rock := scenes.linked("Rock", self.rock.data))
        rock.location.xy = self.random.uniform(-1.5, 1.5, 2)

    def move_rock_in_a_hidden_instance(self):
        self.pebble.location.xy = self.random.uniform(-1.5, 1.5, 2)

    def delete_rock(self):
        self.add_rock()
        bpy.data.objects.remove(self.rock)
        self.rock = next(obj for obj in self.rocks.objects if obj.type == "MESH")

    def go_to_another_frame(self):
        """The path is animated."""
        for frame in (1, 50):
            self.path.location.y = self.random.uniform(0, 2)
            self.path.keyframe_insert("location", frame=frame)
        bpy.context.scene.frame_set(int(self.random.integers(2, 50)))

    def move_ground(self):
        self.ground.location = self.random.integers(-4, 4, 3) / 8

    def bend_path(self):
        self.path.data.splines[0].points[0].co.y = self.random.uniform(-2, 2)

    def sculpt_ground(self):
        slope = self.random.uniform(-0.2, 0.2)
        for vertex in self.ground.data.vertices:
            vertex.co.z += slope * vertex.co.x

    def paint_weights(self):
        side, group = self.random.normal(0, 1, 2), self.ground.vertex_groups[0]
        side /= np.linalg.norm(side)
        for vertex in self.ground.data.vertices:
            group.add([vertex.index], float(side @ vertex.co.xy < 1), "REPLACE")

    def write_mask_pixels(self):
        self.mask.pixels.foreach_set(self.pixels().astype(np.float32).ravel())

    def write_file(self):
        image = scenes.image(self.pixels())
        image.pack()
        self.file.write_bytes(images.packed_bytes(image))
        bpy.data.images.remove(image)

    def replace_image_file(self):
        self.write_file()
        self.colors.reload()

    def change_color_space(self):
        space = self.colors.colorspace_settings
        space.name = "Non-Color" if space.name == "sRGB" else "sRGB"

    def toggle_plant(self):
        self.set_input("plant", None if self.settings.get("plant") else self.plant)

    def reshape_plant(self):
        self.plant.data.vertices[2].co.x += self.random.uniform(0.1, 0.4)

    def recolor_plant(self):
        self.plant.data.materials[0] = material = bpy.data.materials.new("Plain")
        shader = next(n for n in compat.shader_tree(material).nodes if "Base Color" in n.inputs)
        shader.inputs["Base Color"].default_value = *self.random.random(3), 1

    def paint_map(self):
        """The first time through the api, and from then on straight into the image."""
        role = str(self.random.choice(["density", "burn"]))
        is_new, values = role not in self.painted, self.pixels()[..., 0].round()
        self.painted[role] = values
        if self.field and is_new:
            api.set_map(self.field, role, values)
        elif self.field:
            pixels = np.dstack([values, values, values, np.ones_like(values)])
            image = Parts(self.field.object)[OF_SETTING[f"{role}_map"]]
            image.pixels.foreach_set(pixels.astype(np.float32).ravel())

    def move_camera(self):
        scenes.camera((*self.random.uniform(-3, 3, 2), 5), lens=self.random.uniform(25, 50))


EDITS = [
    Level.set_through_api, Level.set_modifier_input, Level.reseed, Level.move_rock,
    Level.reshape_rock, Level.add_rock, Level.bend_path, Level.sculpt_ground, Level.paint_weights,
    Level.write_mask_pixels, Level.replace_image_file, Level.change_color_space, Level.toggle_plant,
    Level.reshape_plant, Level.recolor_plant, Level.paint_map, Level.paint_map, Level.move_camera,
    Level.delete_rock, Level.go_to_another_frame, Level.move_ground,
    Level.move_rock_in_a_hidden_instance,
]  # fmt: skip
