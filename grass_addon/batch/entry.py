"""The script that a worker's Blender runs.

The folder around the package may hold another Python's numpy, so it must stay off the import path.
This script stands in for the package instead: a module with a `__path__` is one.
"""

import importlib
import os
import traceback
from pathlib import Path

if __name__ == "__main__":
    __path__ = [str(Path(__file__).parents[1])]
    try:
        importlib.import_module(".batch.worker.jobs", __name__).serve()
    except Exception:  # A Blender with a window would stay open.
        traceback.print_exc()
        os._exit(1)
