"""What any add-on needs of Blender. It knows nothing of fields."""
