"""What grass can be exported as. The panel's buttons and a recipe's outputs come from here."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FileTarget:
    """A mesh format, for one blade or a whole field."""

    name: str
    label: str
    description: str
    has_instances: bool

    @property
    def suffix(self) -> str:
        return f".{self.name}"


@dataclass(frozen=True)
class FolderTarget:
    """A folder of files for an engine."""

    name: str
    label: str
    """On its button in the panel."""
    title: str
    """On its file browser."""
    menu_label: str
    """In File > Export."""
    description: str
    has_whole_scene: bool
    """Whether it holds every field and the light, or else just one field."""
    base_bytes: int
    bytes_per_blade: int
    """These two are typical, for the estimate of a dry run."""


GLB = FileTarget(
    "glb", "glTF Binary (.glb)", "A compact file for game engines and the web", has_instances=True
)
OBJ = FileTarget(
    "obj", "Wavefront (.obj)", "A text file that almost any 3D program opens", has_instances=False
)
GODOT = FolderTarget(
    "godot", "Godot", "Export for Godot", "Grass for Godot",
    "Export all fields as a folder that you can put anywhere in a Godot 4 project",
    has_whole_scene=True, base_bytes=1_300_000, bytes_per_blade=27,
)  # fmt: skip
WEB = FolderTarget(
    "web", "Web", "Export for the Web", "Grass for the Web",
    "Export all fields as a three.js module, with a web page that shows them",
    has_whole_scene=True, base_bytes=2_800_000, bytes_per_blade=63,
)  # fmt: skip
MAPS = FolderTarget(
    "maps", "Maps", "Export Maps", "Grass Maps and Transforms",
    "Export this field's maps and plant positions, for the foliage tools of Unity and Unreal",
    has_whole_scene=False, base_bytes=1_000_000, bytes_per_blade=65,
)  # fmt: skip

FILE_TARGETS = {target.name: target for target in (GLB, OBJ)}
FOLDER_TARGETS = {target.name: target for target in (GODOT, WEB, MAPS)}
MESH_SUBJECTS = ("blade", "field")
"""What a mesh file can hold."""
