"""The user's saved configuration: how far their printer drifts, for each way of feeding it."""

import os
from pathlib import Path

import platformdirs

from tangram_tools.errors import inside
from tangram_tools.notation.lengths import read_offset
from tangram_tools.storage.files import read_bytes, version_of, write_file
from tangram_tools.storage.tables import Table, lines, read_table
from tangram_tools.storage.text import decode

FORMAT = 1
_FEEDS = [
    f"{page}-{duplex}"
    for page in ("portrait", "landscape")
    for duplex in ("long", "short", "manual")
]


def config_path() -> Path:
    """The file that TANGRAM_CONFIG names, or else one in the system's place for settings."""
    usual = platformdirs.user_config_path("tangram-tools", appauthor=False) / "config.toml"
    return Path(os.environ.get("TANGRAM_CONFIG") or usual)


def saved_offsets() -> dict[str, complex]:
    """The back offset of each feed that has one. A feed is named like "portrait-long"."""
    path = config_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that is closed)
        return {}
    with inside(str(path)):
        document = read_table(decode(read_bytes(path)))
        document.check_version(FORMAT)
        document.allow(("format", "back_offset"))
        offsets = Table(document.values.get("back_offset", {}), "back_offset").allow(_FEEDS)
        return {feed: read_offset(value) for feed, value in offsets.values.items()}


def save_offset(feed: str, offset: complex) -> None:
    path = config_path()
    version = version_of(read_bytes(path) if os.path.exists(path) else b"")  # noqa: PTH110
    offsets = saved_offsets() | {feed: offset}
    pairs = {name: (shift.real, shift.imag) for name, shift in sorted(offsets.items())}
    write_file(path, f"format = {FORMAT}\n\n[back_offset]\n{lines(pairs)}", version=version)
