"""The settings table, the styles and the presets."""
