"""A scene's colour management. It always has these settings, though the stubs allow None."""

from typing import cast

from bpy.types import ColorManagedDisplaySettings, ColorManagedViewSettings, Scene


def view_settings_of(scene: Scene) -> ColorManagedViewSettings:
    return cast(ColorManagedViewSettings, scene.view_settings)


def display_settings_of(scene: Scene) -> ColorManagedDisplaySettings:
    return cast(ColorManagedDisplaySettings, scene.display_settings)
