"""Colour, filters and the built-in pictures."""
