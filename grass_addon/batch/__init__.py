"""Recipes, their variants, and the Blender processes that build them."""
