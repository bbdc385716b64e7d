"""The script that a worker's Blender runs.

It loads this one package by its path: the folder around it holds another Python's numpy.
"""

import importlib
import importlib.util
import os
import sys
import traceback
from pathlib import Path

if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location(
        "grass_addon", Path(__file__).parents[1] / "__init__.py"
    )
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        importlib.import_module("grass_addon.batch.worker").serve()
    except Exception:  # A Blender with a window would stay open.
        traceback.print_exc()
        os._exit(1)
