"""A field in a Blender file: its objects, and all that reads or changes them."""
