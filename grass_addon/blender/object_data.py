"""An object's data, for callers that know which kind of object it is."""

from typing import cast

from bpy.types import AreaLight, Camera, Object, PointLight, SpotLight, SunLight

TypedLight = AreaLight | PointLight | SpotLight | SunLight


def light_of(obj: Object) -> TypedLight:
    return cast(TypedLight, obj.data)


def is_sun(obj: Object) -> bool:
    return obj.type == "LIGHT" and light_of(obj).type == "SUN"


def camera_of(obj: Object | None) -> Camera:
    assert obj and isinstance(obj.data, Camera)
    return obj.data
