"""Reads an evaluated field. Nothing here changes one."""
