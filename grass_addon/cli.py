"""The `grass` command."""

import argparse
import io
import re
import signal
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from .batch import run
from .batch.progress import complain
from .batch.recipes import recipe
from .core.errors import GrassError
from .core.settings import presets
from .core.settings.table import SETTINGS
from .core.version import VERSION

_STATUS = """exit status: 0 if all was written, 1 if something was not, 2 for a wrong command or
recipe, and 130 if interrupted. Run the same command again to resume."""
_WORD = re.compile(r""""[^"]*"|'[^']*'|[^\s,=\[\]{}]+""")


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not end a night's run.
        sys.stdout.reconfigure(errors="backslashreplace")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # Blender has its own.
    try:
        return options.run(options)
    except GrassError as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        complain("Interrupted. Run the same command again to resume.")
        return 130
    except BrokenPipeError:
        return 141
    finally:
        signal.signal(signal.SIGINT, before or signal.SIG_DFL)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grass", description="Makes grass for games in Blender.")
    parser.add_argument("--version", action="version", version=f"grass {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    about = "build scenes from recipes, and export them"
    build = commands.add_parser("build", help=about, description=about, epilog=_STATUS)
    build.set_defaults(run=_build)
    # fmt: off
    build.add_argument("recipes", nargs="*", type=Path, metavar="RECIPE.toml",
                       help="default: a built-in meadow")
    build.add_argument("-o", "--out", type=Path, metavar="FOLDER",
                       help="where the files go; several recipes get a folder each")
    build.add_argument("--set", type=_change, action="append", default=[], metavar="KEY=VALUE",
                       help="change the recipe, as in density=50 or sun.elevation=10")
    build.add_argument("-n", "--dry-run", action="store_true",
                       help="write nothing, and tell the variants, blades and disk space")
    build.add_argument("-j", "--jobs", type=_jobs, default=1, metavar="N",
                       help="Blender processes at a time (default: 1)")
    build.add_argument("--shard", type=_shard, default=(1, 1), metavar="K/N",
                       help="build only every Nth variant, starting with the Kth")
    build.add_argument("--force", action="store_true", help="also build what is up to date")
    build.add_argument("-v", "--verbose", action="store_true", help="show Blender's own output")
    # fmt: on
    commands.add_parser("presets", help="list the built-in presets").set_defaults(run=_presets)
    commands.add_parser("settings", help="list a field's settings").set_defaults(run=_settings)
    return parser


def _change(text: str) -> tuple[str, object]:
    """A value is TOML. What is not, such as lawn or #80a040, is text."""
    key, equals, value = map(str.strip, text.partition("="))
    if not (key and equals):
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    for spelling in (_WORD.sub(_as_toml, value), value):
        with suppress(tomllib.TOMLDecodeError):
            return key, tomllib.loads(f"value = {spelling}")["value"]
    return key, value


def _as_toml(found: re.Match[str]) -> str:
    """True, .5, 5. and "C:\\new\\a.png", as TOML spells them."""
    word = found[0]
    if word.lower() in ("true", "false"):
        return word.lower()
    if re.fullmatch(r"[+-]?(\d+\.\d*|\.\d+)([eE][+-]?\d+)?", word):
        return repr(float(word))
    is_path = re.fullmatch(r'".*\.[A-Za-z]\w+"', word)
    if is_path and re.search(r"(?<!\\)\\(?!\\|u[0-9a-fA-F]{4})", word):
        return word.replace("\\", "/")
    return word


def _jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 256):
        raise argparse.ArgumentTypeError(f"expected a number from 1 to 256, not {text!r}")
    return int(text)


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise argparse.ArgumentTypeError(f"expected K/N with K from 1 to N, not {text!r}")
    return int(found[1]), int(found[2])


def _build(given: argparse.Namespace) -> int:
    if not (given.out or given.dry_run):
        raise GrassError("Say where the files go, with --out FOLDER.")
    out = (given.out or Path("out")).absolute()
    options = run.Options(
        out,
        dict(given.set),
        given.shard,
        given.jobs,
        given.force or not given.out,
        given.dry_run,
        given.verbose,
    )
    return 0 if run.run(given.recipes or [recipe.BUILT_IN], options) else 1


def _presets(_given: argparse.Namespace) -> int:
    for name in presets.files():
        values = presets.load(name)
        sizes = f"{values['size_small']:g} to {values['size_large']:g} m"
        print(f"{name:<12} {values['style']:<9} {sizes}")
    return 0


def _settings(_given: argparse.Namespace) -> int:
    for row in SETTINGS.values():
        default = "" if row.default in (None, "") else f"; default {row.default}"
        print(f"{row.name:<22} {row.tooltip} ({row.span}{default})")
    return 0
