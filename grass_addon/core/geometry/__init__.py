"""Meshes, roots, tiles and levels of detail, as arrays."""
