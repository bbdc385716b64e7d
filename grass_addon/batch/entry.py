"""The script that `launch` hands to Blender.

It loads this one package by its path: the folder around it holds another Python's numpy.
"""

import importlib
import importlib.util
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
        status = importlib.import_module("grass_addon.cli").main(
            sys.argv[sys.argv.index("--") + 1 :]
        )
    except Exception:  # A Blender with a window would stay open.
        traceback.print_exc()
        status = 1
    sys.exit(status)
