"""The output folder. A hidden list of what the tool wrote there keeps it off everything else."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tangram_tools.errors import TangramError
from tangram_tools.storage.files import read_bytes, write_file

MANIFEST = ".tangram-print.json"
_OUR_NAME = re.compile(r"(shop/)?[a-z0-9-]+\.(svg|pdf|png|html)")
"""A manifest that came with a shared folder cannot point outside it."""

Digests = dict[str, list[str]]
"""For each file's name, the digests of what the tool may have left in it."""


def fill_folder(folder: Path, files: Mapping[str, bytes], *, force: bool) -> list[str]:
    """Write these files, and remove those of the job before. Returns warnings."""
    before = _read_manifest(folder)
    now = {name: [hashlib.sha256(content).hexdigest()] for name, content in files.items()}
    either = {name: before.get(name, []) + now.get(name, []) for name in before | now}
    foreign = [name for name in either if _is_foreign(folder / name, either[name])]
    in_the_way = [name for name in foreign if name in files]
    if in_the_way and not force:
        raise TangramError(
            "this file was not written by `tangram print`, or has been changed since",
            "Move it, choose another folder with -o, or replace it with --force.",
            str(folder / in_the_way[0]),
        )

    _write_manifest(folder, either)  # so that a job that is interrupted can be run again
    for name, content in files.items():
        write_file(folder / name, content)
    warnings = []
    for name in sorted(before.keys() - files.keys()):
        if name in foreign or not _remove(folder, name):
            warnings.append(f"{folder / name} is out of date, but was changed or locked: it stays.")
    _write_manifest(folder, now)
    return warnings


def _is_foreign(path: Path, digests: list[str]) -> bool:
    if not os.path.lexists(path):
        return False
    try:
        if path.is_symlink() or not path.is_file():
            return True
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() not in digests
    except OSError:
        return True


def _remove(folder: Path, name: str) -> bool:
    path = folder / name
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    if path.parent != folder:
        with suppress(OSError):  # it is not empty yet
            path.parent.rmdir()
    return True


def _read_manifest(folder: Path) -> Digests:
    """A manifest that is missing or damaged vouches for nothing."""
    try:
        listed = json.loads(read_bytes(folder / MANIFEST))["files"].items()
        return {name: list(digests) for name, digests in listed if _OUR_NAME.fullmatch(name)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _write_manifest(folder: Path, digests: Digests) -> None:
    if os.path.islink(folder / MANIFEST):  # noqa: PTH114 (it never raises, as is_symlink can)
        raise TangramError(
            "the list of printed files is a link", "Delete it.", str(folder / MANIFEST)
        )
    try:
        write_file(folder / MANIFEST, json.dumps({"format": 1, "files": digests}, indent=1) + "\n")
    except TangramError as error:
        raise TangramError(
            error.cause.replace("file", "folder", 1), error.cure, str(folder)
        ) from None
