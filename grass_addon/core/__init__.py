"""Grass without Blender: settings, presets, noise, meshes, tiles and shader text."""
