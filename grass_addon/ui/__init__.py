"""Panels and operators. They call `api` and hold no logic."""
