"""Types for what Blender gives a callback, where the stubs are missing or too cautious."""

from contextlib import AbstractContextManager
from typing import Literal, TypeAlias, cast

import bpy
from bpy.types import (
    Area,
    Context,
    Menu,
    Operator,
    Panel,
    Region,
    SpaceView3D,
    UILayout,
    Window,
    WindowManager,
)

OperatorResult: TypeAlias = set[
    Literal["RUNNING_MODAL", "CANCELLED", "FINISHED", "PASS_THROUGH", "INTERFACE"]
]


def get_layout(owner: Panel | Menu | Operator) -> UILayout:
    return cast(UILayout, owner.layout)


def get_window_manager(context: Context) -> WindowManager:
    return cast(WindowManager, context.window_manager)


def get_viewport(context: Context) -> SpaceView3D | None:
    """None outside a 3D viewport."""
    return space if isinstance(space := context.space_data, SpaceView3D) else None


def in_window(
    window: Window, area: Area | None = None, region: Region | None = None
) -> AbstractContextManager[None]:
    """Operators run there meanwhile. The stubs do not know that an override suits `with`."""
    context = bpy.context
    override = (
        context.temp_override(window=window, area=area, region=region)
        if area
        else context.temp_override(window=window)
    )
    return cast(AbstractContextManager[None], override)
