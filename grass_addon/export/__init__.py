"""Writes blades and fields to files."""
