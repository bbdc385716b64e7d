"""Each variant's record.json: what was made, and from what. A later run resumes from it."""

import hashlib
import json
import os
from functools import lru_cache
from pathlib import Path

from ..core import files
from .recipes import outputs
from .recipes.outputs import Output
from .recipes.recipe import Variant
from .recipes.tables import Table

NAME = "record.json"


class Record:
    def __init__(self, variant: Variant, folder: Path, versions: dict[str, str]) -> None:
        self.variant, self.folder, self.versions = variant, folder, versions
        self.outputs = outputs.list_outputs(variant)
        try:
            earlier = json.loads((folder / NAME).read_bytes())
            is_current = all(
                digest(variant.home / path) == was for path, was in earlier["read"].items()
            )
            made = earlier["outputs"] if is_current else {}
            made = {each.name: made[each.name] for each in self.outputs if self._holds(each, made)}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            earlier, made = {}, {}
        self.content: Table = {"blades": None, "seconds": 0, "fields": [], "read": {}}
        self.content |= {"notes": []} | (earlier if made else {})
        self.content |= {"varied": variant.varied, "versions": versions, "errors": []}
        self.content |= {"outputs": made, "recipe": variant.recipe}

    @property
    def missing(self) -> list[Output]:
        return [each for each in self.outputs if each.name not in self.content["outputs"]]

    @property
    def read(self) -> list[Path]:
        """The further files that the recipe's own led to, when it was last built."""
        return [self.variant.home / name for name in self.content["read"]]

    def forget(self) -> None:
        self.content |= {"outputs": {}, "seconds": 0}

    def add(self, output: Output, sizes: dict[str, int]) -> None:
        """`sizes` has the bytes of each file that the output consists of."""
        self.content["outputs"][output.name] = {"inputs": self._inputs(output), "files": sizes}

    def note_read(self, paths: list[str]) -> None:
        """From the recipe's folder, so that a copy of the project looks at its own files."""
        home = self.variant.home
        names = (
            os.path.relpath(path, home) if Path(path).drive == home.drive else path
            for path in paths
        )
        self.content["read"] = {name: digest(home / name) for name in names}

    def save(self) -> None:
        with files.replacing(self.folder / NAME) as draft:
            draft.write_text(
                json.dumps(self.content, indent=1, default=str) + "\n", encoding="utf-8"
            )

    def _inputs(self, output: Output) -> str:
        """A file counts by its content, so a project can move."""
        facts = [self.versions, output.inputs(self.variant.recipe)]
        return hashlib.sha256(
            json.dumps(facts, sort_keys=True, default=digest).encode()
        ).hexdigest()

    def _holds(self, output: Output, made: Table) -> bool:
        if made.get(output.name, {}).get("inputs") != self._inputs(output):
            return False
        sizes = {self.folder / name: size for name, size in made[output.name]["files"].items()}
        return all(path.is_file() and path.stat().st_size == size for path, size in sizes.items())


def digest(path: Path) -> str:
    """Nothing for a file that cannot be read."""
    try:
        status = path.stat()
        return _digest(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return ""


@lru_cache(maxsize=4096)
def _digest(path: Path, *_state: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
