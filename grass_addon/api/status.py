"""What a panel can say about a field. Blender forbids changes during a draw, so this only reads."""

from functools import cached_property
from typing import NamedTuple

from bpy.types import Object, Scene, Space

from ..blender import scenes
from ..core.errors import GrassError
from ..core.geometry.attributes import KIND
from ..core.settings.inputs import SHELL_COUNT
from ..core.settings.row import Values
from ..export import plan
from ..field.parts import Parts, is_editable, modifier_of
from ..field.read import diagnostics, stats
from ..field.sync import update
from ..field.tools import trails
from ..preview import handler


class Amount(NamedTuple):
    number: int
    noun: str
    is_estimate: bool


class FieldStatus:
    """A field as Blender last evaluated it. Make a new one for each draw.

    It is an error if the field has lost one of its objects, or is from a newer version.
    """

    def __init__(self, obj: Object | None) -> None:
        self.parts = Parts(obj)
        self.object = self.parts.field.object
        self.is_editable = is_editable(self.object)

    @cached_property
    def values(self) -> Values:
        """Every setting, as Blender holds it."""
        return self.parts.read_settings()

    @property
    def is_shown(self) -> bool:
        return self._evaluated is not None

    @property
    def is_blade_open(self) -> bool:
        return bool(self.parts.blade.object.users_collection)

    @property
    def normals_cylinder(self) -> Object:
        """The object from which the blade takes its round normals."""
        return self.parts.cylinder.object

    @property
    def is_open_world(self) -> bool:
        return self.parts.is_open

    @property
    def has_roots(self) -> bool:
        """Whether its style scatters blades, cards or plants."""
        return self.parts.style.has_roots

    @property
    def noun(self) -> str:
        """What it consists of: blades, cards, layers, or the artist's plants."""
        has_plants = self.has_roots and KIND in self.parts.blade.mesh.attributes
        return "plants" if has_plants else self.parts.style.noun

    @property
    def amount(self) -> Amount | None:
        """None while it is hidden."""
        if not (evaluated := self._evaluated):
            return None
        number = stats.blade_count(evaluated) if self.has_roots else evaluated[SHELL_COUNT]
        return Amount(number, self.noun, evaluated.is_open)

    @property
    def problem(self) -> str:
        """Why nothing can grow, or an empty string."""
        return diagnostics.problem(self._evaluated) if self._evaluated else ""

    @property
    def notes(self) -> list[str]:
        """A line for each image or object that the field has to do without."""
        about_ground = diagnostics.ground_notes(self._evaluated) if self._evaluated else []
        return update.sync_notes(self.object) + about_ground

    @property
    def has_trails(self) -> bool:
        return trails.is_recorded(self.parts)

    @property
    def are_trails_stale(self) -> bool:
        evaluated = self._evaluated
        return bool(evaluated and trails.is_stale(self.parts, evaluated, scenes.current_scene()))

    @property
    def glb_bytes(self) -> int:
        """The size of the whole field as a .glb, or 0 if that cannot be told now."""
        evaluated = self._evaluated
        if not evaluated or evaluated.is_open or scenes.is_rendering():  # See `_evaluated`.
            return 0
        return plan.in_full(evaluated).bytes if stats.has_grass(evaluated) else 0

    def draw_failure(self, space: Space | None) -> str:
        """Why that viewport could not draw the field, or an empty string."""
        return (handler.failure_of(self.object, space) or "") if space and self.is_shown else ""

    @cached_property
    def _evaluated(self) -> Parts | None:
        """A hidden field may not have been evaluated, and a panel may not do that."""
        # Not `evaluated_depsgraph_get`, which lets other threads run. If a render starts during a
        # panel's draw, 4.3 refuses all changes from Python from then on.
        depsgraph = scenes.current_layer().depsgraph
        if depsgraph and self.object.visible_get() and self.parts.field.modifier.show_viewport:
            return Parts(self.object.evaluated_get(depsgraph))
        return None


def try_status(obj: Object | None) -> FieldStatus | None:
    """None for all but a whole field that this version can read."""
    try:
        return FieldStatus(obj)
    except GrassError:
        return None


def why_no_field() -> str:
    """Why the active object has no grass, if the artist would expect some there."""
    obj = scenes.current_layer().objects.active
    return diagnostics.why_no_grass(obj) if obj else ""


def has_open_blade(scene: Scene) -> bool:
    return any(modifier_of(obj, "blade") for obj in scene.objects)
