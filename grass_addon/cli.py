"""The `grass` command."""

import argparse
import importlib.util
import sys
import warnings
from pathlib import Path

from .batch import launch, recipe
from .core.errors import GrassError, GrassWarning


def main(arguments: list[str] | None = None) -> int:
    """Returns 0 if all was written, 1 if something was not, and 2 for a wrong command or recipe."""
    arguments = sys.argv[1:] if arguments is None else arguments
    options = _parser().parse_args(arguments)
    try:
        recipes = [recipe.load(path) for path in options.recipes or [recipe.BUILT_IN]]
        if len({each.path.stem.lower() for each in recipes}) < len(recipes):
            raise GrassError(
                "Two recipes have the same name, and would share a folder. Rename one."
            )
        if importlib.util.find_spec("bpy") is None:
            return launch.in_blender(arguments, any("preview.png" in r.outputs for r in recipes))
    except GrassError as error:
        _complain(error)
        return 2
    out = options.out.absolute()
    built = [_build(each, out / each.path.stem if len(recipes) > 1 else out) for each in recipes]
    return 0 if all(built) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grass", description="Makes grass for games in Blender.")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="build scenes from recipes, and export them")
    build.add_argument(
        "recipes", nargs="*", type=Path, metavar="RECIPE.toml", help="default: a built-in meadow"
    )
    build.add_argument(
        "--out", type=Path, required=True, metavar="FOLDER",
        help="where the files go; several recipes get a folder each",
    )  # fmt: skip
    return parser


def _build(each: recipe.Recipe, folder: Path) -> bool:
    from .batch import worker  # It imports bpy.

    whole = True
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", GrassWarning)
        try:
            for result in worker.build(each, folder):
                if isinstance(result, GrassError):
                    whole = False
                    _complain(result)
                else:
                    print(f"Wrote {result}", flush=True)
        except GrassError as error:
            whole = False
            _complain(f"{each.path}: {error}")
    for note in notes:
        _complain(note.message)
    return whole


def _complain(message: object) -> None:
    print(f"grass: {message}", file=sys.stderr, flush=True)
