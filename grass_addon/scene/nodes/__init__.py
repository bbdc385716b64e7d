"""Builds the node trees: `*_nodes` for geometry, and `*_shading` for materials."""
