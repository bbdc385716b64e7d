"""Draws the live grass offscreen."""
