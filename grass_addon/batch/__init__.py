"""Recipes, and the worker that builds one inside Blender."""
