"""A triangle mesh as arrays."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Mesh:
    """One normal and one UV for each vertex. Z is up."""

    positions: np.ndarray
    normals: np.ndarray
    uvs: np.ndarray
    triangles: np.ndarray
    extras: dict[str, np.ndarray] = field(default_factory=dict)
    """Further values for each vertex, by attribute name."""

    @property
    def area(self) -> float:
        a, b, c = self.positions[self.triangles.T]
        return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2)

    def taken(self, vertices: np.ndarray, triangles: np.ndarray) -> "Mesh":
        """Those vertices, with new triangles between them."""
        extras = {name: values[vertices] for name, values in self.extras.items()}
        return Mesh(
            self.positions[vertices], self.normals[vertices], self.uvs[vertices], triangles, extras
        )

    def part(self, triangles: np.ndarray) -> "Mesh":
        """Some of the triangles, and only their vertices."""
        vertices, corners = np.unique(self.triangles[triangles], return_inverse=True)
        return self.taken(vertices, corners.reshape(-1, 3))


def repeated(triangles: np.ndarray, vertices: int, copies: int) -> np.ndarray:
    """The triangles of several copies of a mesh, whose vertices are laid end to end."""
    starts = np.arange(copies, dtype=np.int32) * vertices
    return (starts[:, None, None] + triangles.astype(np.int32)).reshape(-1, 3)


def normalized(vectors: np.ndarray) -> np.ndarray:
    length = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(length, 1e-12)[..., None]


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        np.concatenate(
            [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
        ),
        {name: np.concatenate([mesh.extras[name] for mesh in meshes]) for name in meshes[0].extras},
    )
