"""The shader nodes of renders."""
