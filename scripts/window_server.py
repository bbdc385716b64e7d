"""Runs inside Blender, and executes what window.py sends."""

import ast
import importlib
import sys
import traceback
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

import bpy

PRELUDE = """
import math, subprocess, time
import bpy, numpy as np
from mathutils import Euler, Vector
from grass_addon import api
from grass_addon.core.settings import inputs
from grass_addon.field import parts
from grass_addon.preview.device.uploads import COUNTS
from grass_addon.studio import demo_scene

def look(eye, target):
    view, offset = bpy.context.region_data, Vector(eye) - Vector(target)
    view.view_location, view.view_distance = target, offset.length
    view.view_rotation = offset.to_track_quat("Z", "Y")
"""
_INSTALLED = "bl_ext.user_default."
line = Client(sys.argv[-1])
names: dict[str, Any] = {}


def evaluated(code: str) -> Any:
    tree = ast.parse(code if names else PRELUDE + code)
    last = tree.body[-1]
    result = last.value if isinstance(last, ast.Expr) else ast.parse("None", mode="eval").body
    tree.body = tree.body[: -1 if isinstance(last, ast.Expr) else None]
    context: Any = bpy.context
    window = context.window_manager.windows[0]
    area = max(window.screen.areas, key=lambda area: area.width * area.height)
    with context.temp_override(window=window, area=area, region=area.regions[-1]):
        exec(compile(tree, "<sent>", "exec"), names)
        return eval(compile(ast.Expression(result), "<sent>", "eval"), names)


def serve() -> float | None:
    try:
        code = line.recv() if line.poll() else ""
    except EOFError:
        bpy.ops.wm.quit_blender()
        return None
    if code:
        try:
            line.send(("", evaluated(code)))
        except Exception:
            line.send((traceback.format_exc(), None))
    return 0.005


# Sent code says `grass_addon`, and gets the installed extension's own modules.
importlib.import_module(f"{_INSTALLED}grass_addon.batch.worker.jobs")
for name in [name for name in sys.modules if name.startswith(_INSTALLED)]:
    sys.modules[name.removeprefix(_INSTALLED)] = sys.modules[name]
sys.path.append(str(Path(__file__).parent))
bpy.app.timers.register(serve, persistent=True)
