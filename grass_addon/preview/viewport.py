"""The grass as one 3D viewport shows it: its fields, its light and its objects."""

from dataclasses import dataclass
from typing import cast

from bpy.types import Depsgraph, Object, Scene, SpaceView3D, ViewLayer

from ..blender import scenes
from ..core.geometry.camera import View
from ..field import find
from . import drawing, fields, lighting, scene_meshes
from .device.cache import GpuCache
from .fields import LiveField
from .frame import Frame


@dataclass(frozen=True)
class Viewport:
    scene: Scene
    layer: ViewLayer
    space: SpaceView3D
    cache: GpuCache

    def live_fields(self) -> list[LiveField]:
        owned = self.cache.for_scene(self._key("fields"), lambda: find.drawable_fields(self.scene))
        objects = dict.fromkeys(field for owner, field in owned if self._shows(owner))
        if self.space.shading.type == "WIREFRAME":
            return []
        evaluated = [obj.evaluated_get(self._depsgraph) for obj in objects]
        return fields.list_live_fields(evaluated, self.cache, only_live=True)

    def frame(self, view: View, measure: lighting.Measure, idle_seconds: float = 0.0) -> Frame:
        scene, layer, shading = self.scene, self.layer, self.space.shading
        lights = self.cache.for_scene(
            self._key("lights"), lambda: [obj for obj in layer.objects if obj.type == "LIGHT"]
        )
        lights = [
            obj.evaluated_get(self._depsgraph)
            for obj in lights
            if obj.visible_get(view_layer=layer)
        ]
        return Frame(
            view,
            scenes.current_seconds(scene) + idle_seconds,
            lighting.scene_lighting(scene, lights, shading, view, measure),
            lighting.tone_of(scene, shading, measure),
        )

    def draw(self, live_fields: list[LiveField], frame: Frame, *, smooth: bool) -> drawing.Failures:
        """Over the scene that Blender has drawn into what is bound."""
        # Only Blender's own two engines leave the scene's depth when overlays are off.
        lacks_depth = self.has_external_engine and not self.space.overlay.show_overlays
        occluders: list[scene_meshes.SceneMesh] = []
        if frame.lighting.casts or lacks_depth:
            occluders = self.cache.for_scene(
                self._key("scene meshes"),
                lambda: scene_meshes.gather_meshes(self._depsgraph, self.cache),
            )
            occluders = [occluder for occluder in occluders if self._shows(occluder.owner)]
            if lacks_depth:
                scene_meshes.draw_depth(occluders, frame)
        return drawing.draw(live_fields, occluders, frame, self.cache, smooth=smooth)

    @property
    def has_external_engine(self) -> bool:
        """Whether an engine such as Cycles draws it."""
        is_external = not self.scene.render.engine.startswith("BLENDER_")
        return is_external and self.space.shading.type == "RENDERED"

    @property
    def _depsgraph(self) -> Depsgraph:
        return cast(Depsgraph, self.layer.depsgraph)

    def _shows(self, obj: Object) -> bool:
        return obj.visible_get(view_layer=self.layer, viewport=self.space)

    def _key(self, what: str) -> tuple[str, int, str]:
        return what, self.scene.session_uid, self.layer.name
