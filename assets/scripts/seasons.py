"""One field through the year, as three .glb files. Run it with the extension installed:

blender -b --python seasons.py
"""

import bpy
from bl_ext.user_default.grass_addon import api

bpy.ops.mesh.primitive_plane_add(size=4)
field = api.add_field(bpy.context.object, seed=1)
for preset in ("meadow", "autumn", "frost"):
    field.update(preset, density=120)  # With the same density and seed, the roots stay.
    plan = api.export_field(field, f"{preset}.glb", max_triangles=50_000)
    print(f"{preset}.glb: {plan.blades} blades, {plan.triangles} triangles")
