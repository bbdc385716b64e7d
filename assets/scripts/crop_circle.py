"""Paints rings into wheat from an array, and saves a page and a recipe of it:

blender -b --python crop_circle.py
"""

import bpy
import numpy as np
from bl_ext.user_default.grass_addon import api

bpy.data.batch_remove(bpy.data.objects)
bpy.ops.mesh.primitive_plane_add(size=20)
field = api.add_field(bpy.context.object, "wheat", wind_direction=45)
radius = np.hypot(*np.meshgrid(*[np.linspace(-10, 10, 256)] * 2))
api.set_map(field, "flatten", (radius < 8) & (radius % 4 < 2))
api.export_web(field, "crop_circle")
api.save_recipe("crop_circle.toml")
