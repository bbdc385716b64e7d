"""Reads and checks recipes. It needs no Blender."""
