"""Takes recipes through their checks, their builds and their contact sheets. No bpy."""

import json
import math
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..core import endings, files
from ..core.errors import GrassError
from ..core.version import VERSION
from . import launch, overwrites
from .pool import Pool
from .progress import Progress, complain
from .recipes import keys, outputs, recipe, references
from .recipes.tables import Table
from .records import Record

_ON_A_SHEET = 100
_PLANNED = 24
"""A dry run grows at most so many variants of a recipe, and takes them for all."""


@dataclass(frozen=True)
class Options:
    out: Path
    changes: Table
    shard: tuple[int, int]
    jobs: int
    force: bool
    dry_run: bool
    verbose: bool


def run(paths: list[Path], options: Options) -> bool:
    """True if all was written. A mistake in a recipe is an error, before any work."""
    if len({files.folded(path.stem).strip(".") for path in paths} - {""}) < len(paths):
        raise GrassError("Each recipe needs a name of its own, for its folder. Rename one.")
    every = [(path, each) for path in paths for each in recipe.variants(path, options.changes)]
    in_shard = every[options.shard[0] - 1 :: options.shard[1]]
    command, blender = launch.worker_command(
        any(each.name or "preview.png" in each.recipe["outputs"] for _, each in in_shard)
    )
    versions = {"grass": VERSION, "blender": ".".join(map(str, blender))}
    folders = {path: options.out / path.stem if len(paths) > 1 else options.out for path in paths}
    batches: dict[Path, list[Record]] = {path: [] for path in paths}
    for path, variant in in_shard:
        batches[path].append(record := Record(variant, folders[path] / variant.name, versions))
        if options.force:
            record.forget()
    sheets = [e for p, batch in batches.items() for e in _sheet_paths(folders[p], batch, options)]
    targets = overwrites.Targets(
        (each for batch in batches.values() for each in batch),
        [*sheets, *(each.with_suffix(".json") for each in sheets)],
    )
    recipes = {path: [each.recipe for source, each in every if source == path] for path in paths}
    for path in paths:
        targets.check_spared(path, [path, *overwrites.files_in(recipes[path])])
    pool = Pool(command, options.jobs, options.verbose)
    try:
        is_due = any(each.missing for batch in batches.values() for each in batch)
        for path, batch in batches.items():
            read = _check(pool, path, [each.variant.recipe for each in batch if each.missing])
            for record in (each for each in batch if not each.missing):
                read[_ground_key(record.variant.recipe)] = record.read
            if targets and is_due:
                _read_by_other_shards(pool, recipes[path], read)
            targets.check_spared(path, (each for found in read.values() for each in found))
        if options.dry_run:
            return all([_plan(pool, path, batch) for path, batch in batches.items()])
        whole = _build_all(pool, [each for batch in batches.values() for each in batch])
        return all(
            [whole, *(_sheets(pool, folders[p], each, options) for p, each in batches.items())]
        )
    finally:
        pool.close()


def _ground_key(table: Table) -> str:
    """Equal for recipes that bring in the same objects."""
    ground = {key: value for key, value in table["ground"].items() if key not in ("size", "seed")}
    return repr([ground.get("file") and ground, table["include"]])


def _check(pool: Pool, path: Path, recipes: list[Table]) -> dict[str, list[Path]]:
    """Only Blender can tell which names a file holds, and whether it can read it.

    Returns the further files that the recipes' own lead to, by `_ground_key`.
    """
    wanted: dict[str, tuple[Table, set[references.Reference]]] = {}
    for each in recipes:
        wanted.setdefault(_ground_key(each), (each, set()))[1].update(
            references.list_references(each)
        )
    try:
        return {
            key: _read_by(pool, each, sorted(names))
            for key, (each, names) in wanted.items()
            if names or each["ground"].get("file") or each["include"]
        }
    except GrassError as error:
        raise GrassError(f"{path}: {error}") from error


def _read_by(pool: Pool, table: Table, names: list[references.Reference]) -> list[Path]:
    events = pool.run("check", recipe=table, names=names)
    return [Path(each) for event in events for each in event["read"]]


def _read_by_other_shards(pool: Pool, recipes: list[Table], read: dict[str, list[Path]]) -> None:
    """Adds to `read` what the recipes that it lacks lead to."""
    for each in recipes:
        named = overwrites.files_in([each["ground"], each["include"]])
        has_meshes = any(path.suffix.lower() in keys.MESH_FILES for path in named)
        if has_meshes and (key := _ground_key(each)) not in read:
            read[key] = []
            with suppress(GrassError):  # The shard that builds it will report it.
                read[key] = _read_by(pool, each, [])


def _plan(pool: Pool, path: Path, batch: list[Record]) -> bool:
    due = [each for each in batch if each.missing]
    # The golden ratio spreads the picks over every axis of a sweep.
    picks = sorted(range(len(due)), key=lambda n: n * 0.618034 % 1)[:_PLANNED]
    plans: list[Table] = []
    whole = True
    for record in (due[n] for n in picks):
        try:
            plans += pool.run("plan", recipe=record.variant.recipe, wanted=record.missing)
            for note in plans[-1]["notes"]:
                complain(f"{record.folder}: {note}")
        except GrassError as error:
            complain(f"{record.folder}: {error}")
            whole = False
    for record in batch if batch and batch[0].variant.name else ():
        print(record.variant.name, ", ".join(_labels(record)), *["(done)"] * (not record.missing))
    line = f"{path}: {len(batch):,} variant{'s' * (len(batch) != 1)}, {len(due):,} to build"
    if plans:
        blades, size = (
            sum(p[key] for p in plans) * len(due) / len(plans) for key in ("blades", "bytes")
        )
        line += f", {'about ' * (len(plans) < len(due))}{blades:,.0f} blades"
        line += f", about {size / 1e6:,.1f} MB"
    print(line)
    return whole


def _build_all(pool: Pool, batch: list[Record]) -> bool:
    due = [each for each in batch if each.missing]
    progress = Progress(len(due))
    try:
        builds = [pool.threads.submit(_build, pool, each, progress) for each in due]
        failed = list(map(_awaited, builds)).count(False)
    finally:
        progress.close()
    print(f"{len(due) - failed:,} built, {len(batch) - len(due):,} up to date, {failed:,} failed")
    return not failed


def _awaited(build: Future[bool]) -> bool:
    """On Windows, Ctrl+C cannot end a wait that has no time limit."""
    while not build.done():
        wait([build], timeout=0.2)
    return build.result()


def _build(pool: Pool, record: Record, progress: Progress) -> bool:
    content, wanted = record.content, {each.name: each for each in record.missing}
    began, saved, earlier = time.monotonic(), 0.0, content["seconds"]

    def save() -> float:
        content["seconds"] = round(earlier + time.monotonic() - began, 3)
        record.save()
        return time.monotonic()

    try:
        files.remove_drafts(record.folder)
        save()  # It no longer vouches for the files that are about to be replaced.
        try:
            job = {
                "recipe": record.variant.recipe,
                "wanted": record.missing,
                "folder": record.folder,
            }
            for event in pool.run("build", **job):
                if "wrote" in event:
                    record.add(wanted[event["wrote"]], event["files"])
                    if not record.variant.name:
                        progress.say(f"Wrote {record.folder / event['wrote']}")
                    if time.monotonic() - saved > len(wanted) / 500:  # A long record takes long.
                        saved = save()
                elif "error" in event:
                    content["errors"].append(event["error"])
                else:
                    record.note_read(event.pop("read"))
                    content |= event
        except GrassError as error:
            content["errors"].append(str(error))
        save()
    except GrassError as error:
        content["errors"].append(str(error))
    for message in (*content["notes"], *content["errors"]):
        progress.say(f"{record.folder}: {message}", is_trouble=True)
    result = "failed" if content["errors"] else f"{content['blades']:,} blades"
    progress.advance(
        record.variant.name and f"{record.folder}: {result}, {content['seconds']:.1f} s"
    )
    return not content["errors"]


def _labels(record: Record) -> list[str]:
    def short(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(short, value))}]"
        return f"{value:.4g}" if isinstance(value, float) and value < 1e4 else str(value)

    return [f"{key} = {short(value)}" for key, value in record.variant.varied.items()]


def _sheet_paths(folder: Path, batch: list[Record], options: Options) -> list[Path]:
    if not (batch and batch[0].variant.name):
        return []
    stem = "sheet" if options.shard[1] == 1 else "sheet-shard-{}-of-{}".format(*options.shard)
    pages = range(1, math.ceil(len(batch) / _ON_A_SHEET) + 1)
    return [folder / f"{stem}{f'-{page}' * (page > 1)}.png" for page in pages]


def _sheets(pool: Pool, folder: Path, batch: list[Record], options: Options) -> bool:
    """Each has a .json of its cells, by which an unchanged sheet is known."""
    for page, path in enumerate(_sheet_paths(folder, batch, options)):
        cells = list(map(_cell, batch[page * _ON_A_SHEET :][:_ON_A_SHEET]))
        listing, text = path.with_suffix(".json"), json.dumps(cells, indent=1).encode()
        try:
            is_whole = path.is_file() and endings.is_whole(path)
            if not (is_whole and listing.is_file() and listing.read_bytes() == text):
                with files.replacing(listing) as draft:
                    draft.write_bytes(text)
                    list(pool.run("sheet", path=path, cells=cells))
                print(f"Wrote {path}")
        except GrassError as error:
            complain(f"{path}: {error}")
            return False
    return True


def _cell(record: Record) -> Table:
    made, name = record.content["outputs"], record.variant.name
    pictures = (e.name for e in record.outputs if e.what in outputs.PICTURES and e.name in made)
    picture = next(pictures, None)
    return {
        "name": name,
        "labels": _labels(record),
        "picture": picture and f"{name}/{picture}",
        "inputs": picture and made[picture]["inputs"],
        "blades": record.content["blades"],
        "seconds": record.content["seconds"],
        "failed": bool(record.missing),
    }
