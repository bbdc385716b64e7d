"""Takes recipes through their checks, their builds and their contact sheets. No bpy."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core import files
from ..core.errors import GrassError
from ..core.version import VERSION
from . import launch, outputs, recipe, references
from .pool import Pool
from .progress import Progress, complain
from .records import Record

_ON_A_SHEET = 100
_PLANNED = 24
"""A dry run grows at most so many variants of a recipe, and takes them for all."""


@dataclass(frozen=True)
class Options:
    out: Path
    changes: dict[str, Any]
    shard: tuple[int, int]
    jobs: int
    force: bool
    dry_run: bool
    verbose: bool


def run(paths: list[Path], options: Options) -> bool:
    """True if all was written. A mistake in a recipe is an error, before any work."""
    if len({path.stem.lower().strip(".") for path in paths} - {""}) < len(paths):
        raise GrassError("Each recipe needs a name of its own, for its folder. Rename one.")
    every = [(path, each) for path in paths for each in recipe.variants(path, options.changes)]
    own = every[options.shard[0] - 1 :: options.shard[1]]
    command, blender = launch.worker_command(
        any(each.name or "preview.png" in each.recipe["outputs"] for _, each in own)
    )
    versions = {"grass": VERSION, "blender": ".".join(map(str, blender))}
    folders = {path: options.out / path.stem if len(paths) > 1 else options.out for path in paths}
    batches: dict[Path, list[Record]] = {path: [] for path in paths}
    for path, variant in own:
        batches[path].append(record := Record(variant, folders[path] / variant.name, versions))
        _spare_inputs(path, record)
        if options.force:
            record.forget()
    pool = Pool(command, options.jobs, options.verbose)
    try:
        for path, batch in batches.items():
            _check(pool, path, [each.variant.recipe for each in batch if each.missing])
        if options.dry_run:
            return all([_plan(pool, path, batch) for path, batch in batches.items()])
        whole = _build_all(pool, [each for batch in batches.values() for each in batch])
        return all(
            [whole, *(_sheets(pool, folders[p], each, options) for p, each in batches.items())]
        )
    finally:
        pool.close()


def _spare_inputs(path: Path, record: Record) -> None:
    own = record.variant.recipe
    named = (own["ground"].get("file"), *own["include"], own["sky"].get("image"))
    inputs = {
        each.resolve()
        for each in (*named, *(v for t in own["field"] for v in t.values()))
        if isinstance(each, Path)
    }
    for output in record.outputs if inputs else ():
        if (target := (record.folder / output.name).resolve()) in inputs:
            raise GrassError(
                f"{path} reads {target}, and would write over it. Choose another --out."
            )


def _check(pool: Pool, path: Path, recipes: list[recipe.Table]) -> None:
    """Only Blender can tell which names a file holds, and whether it can read it."""
    wanted: dict[str, tuple[recipe.Table, set[references.Reference]]] = {}
    for each in recipes:
        key = repr([each["ground"].get("file"), each["ground"].get("object"), each["include"]])
        wanted.setdefault(key, (each, set()))[1].update(references.of(each))
    try:
        for each, names in wanted.values():
            if names or each["ground"].get("file") or each["include"]:
                list(pool.run("check", recipe=each, names=sorted(names)))
    except GrassError as error:
        raise GrassError(f"{path}: {error}") from error


def _plan(pool: Pool, path: Path, batch: list[Record]) -> bool:
    due = [each for each in batch if each.missing]
    # The golden ratio spreads the picks over every axis of a sweep.
    picks = sorted(range(len(due)), key=lambda n: n * 0.618034 % 1)[:_PLANNED]
    plans: list[dict[str, int]] = []
    whole = True
    for record in (due[n] for n in picks):
        try:
            plans += pool.run("plan", recipe=record.variant.recipe, wanted=record.missing)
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
        failed = list(pool.threads.map(lambda each: _build(pool, each, progress), due)).count(False)
    finally:
        progress.close()
    print(f"{len(due) - failed:,} built, {len(batch) - len(due):,} up to date, {failed:,} failed")
    return not failed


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
    def short(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(short, value))}]"
        return f"{value:.4g}" if isinstance(value, float) and value < 1e4 else str(value)

    return [f"{key} = {short(value)}" for key, value in record.variant.varied.items()]


def _sheets(pool: Pool, folder: Path, batch: list[Record], options: Options) -> bool:
    """Each has a .json of its cells, by which an unchanged sheet is known."""
    if not (batch and batch[0].variant.name):
        return True
    stem = "sheet" if options.shard[1] == 1 else "sheet-shard-{}-of-{}".format(*options.shard)
    cells = list(map(_cell, batch))
    for page, start in enumerate(range(0, len(cells), _ON_A_SHEET), 1):
        path, own = folder / f"{stem}{f'-{page}' * (page > 1)}.png", cells[start:][:_ON_A_SHEET]
        listing, text = path.with_suffix(".json"), json.dumps(own, indent=1).encode()
        try:
            if not (path.is_file() and listing.is_file() and listing.read_bytes() == text):
                with files.replacing(listing) as draft:
                    draft.write_bytes(text)
                    list(pool.run("sheet", path=path, cells=own))
                print(f"Wrote {path}")
        except GrassError as error:
            complain(f"{path}: {error}")
            return False
    return True


def _cell(record: Record) -> dict[str, Any]:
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
