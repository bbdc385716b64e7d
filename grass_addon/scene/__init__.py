"""A field as Blender data: its objects, node trees, images and material."""
