"""Fields of the artist's own meshes, such as flowers."""

from bpy.types import Collection, Object

from ..core.settings.row import Values
from ..core.settings.table import SETTINGS
from ..field import maps
from ..field.sync import plants
from .field import Field, add_field
from .status import FieldStatus

WEIGHT_PROPERTY = f'["{plants.WEIGHT}"]'
"""A plant's weight, as `layout.prop` names it."""
_PLACEMENT = [name for name, row in SETTINGS.items() if row.panel in ("Masks", "Pushers", "Paint")]


def add_plant_field(meshes: list[Object], place: Object | Collection | Field) -> Field:
    """Scatters them on a ground. Given a field, they grow just where its grass does."""
    values: Values = {"plant": meshes[0]} if len(meshes) == 1 else {"plants": meshes}
    if isinstance(place, Field):
        given = place.settings()
        values |= {name: given[name] for name in _PLACEMENT}
        field = add_field(given["grounds"] or given["ground"], **values)
        maps.set_frame(field.object, maps.frame_of(place.object))
    else:
        field = add_field(place, **values)
    field.object.name = f"{meshes[0].name} Field"
    return field


def list_plants(status: FieldStatus) -> list[Object]:
    """The artist's objects that the field scatters."""
    return plants.plant_objects(status.values) if status.has_roots else []


def has_weight(plant: Object) -> bool:
    """A plant gets its weight when a collection of plants first uses it."""
    return plant.get(plants.WEIGHT) is not None


def set_weight(plant: Object, weight: float) -> None:
    """How common it is among the plants of a collection."""
    plant[plants.WEIGHT] = weight
