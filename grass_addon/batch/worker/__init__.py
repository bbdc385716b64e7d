"""What runs inside a batch's Blender processes."""
