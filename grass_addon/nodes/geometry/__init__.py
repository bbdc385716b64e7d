"""The geometry nodes of each of a field's objects."""
