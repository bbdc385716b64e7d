"""Writes folders for Godot, the web and other engines."""
