"""What can be a ground."""

from bpy.types import Collection, Object, Scene

from ..blender.materials import base_color_of
from ..core.errors import GrassError
from ..core.settings.row import Values
from .collections import list_members
from .parts import is_editable, is_field

SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")


def can_be_ground(obj: Object) -> bool:
    has_surface = obj.type in SURFACES or obj.instance_collection is not None
    return has_surface and not is_field(obj)


def check_ground(ground: object) -> Object:
    if not isinstance(ground, Object):
        raise GrassError(f"The ground must be a mesh object, not {ground!r}.")
    if not can_be_ground(ground):
        what = "grass" if is_field(ground) else f"of type {ground.type.lower()}"
        raise GrassError(f"{ground.name} is {what}, and has no faces to grow on. Choose a mesh.")
    if not ground.users_scene:
        raise GrassError(f"The ground {ground.name} is in no scene. Link it to one.")
    return ground


def collection_for(ground: Object, scene: Scene) -> Collection:
    """The ground's own collection, so that hiding that hides both."""
    homes = filter(is_editable, ground.users_collection)
    return next((c for c in homes if c in scene.collection.children_recursive), scene.collection)


def ground_color_settings(ground: Object) -> Values:
    """From its material: an image, or a plain colour."""
    image, color = base_color_of(ground.active_material)
    layers = getattr(ground.data, "uv_layers", ())
    uv = next((layer.name for layer in layers if layer.active_render), "UVMap")
    return {"ground_image": image, "ground_uv": uv, "ground_color": (*color, 1.0)}


def list_grounds(values: Values) -> list[Object]:
    """The objects that a field with those settings grows on."""
    found = list_members(values["grounds"]) if values["grounds"] else [values["ground"]]
    return [obj for obj in found if obj and can_be_ground(obj) and obj.users_scene]


def has_weights(obj: Object, name: str) -> bool:
    return name in obj.vertex_groups or name in getattr(obj.data, "attributes", ())
