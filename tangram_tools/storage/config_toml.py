"""The user's saved configuration: how far their printer drifts, for each way of feeding it."""

import os
from pathlib import Path

import platformdirs

from tangram_tools.errors import inside
from tangram_tools.notation.lengths import read_offset
from tangram_tools.storage.files import read_bytes, version_of, write_file
from tangram_tools.storage.tables import FORMAT, Table, read_table, without_hard_spaces
from tangram_tools.storage.text import decode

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
    """The saved offset of the back side for each paper feed, keyed like "portrait-long"."""
    path = config_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that is closed)
        return {}
    with inside(str(path)):
        document = read_table(decode(read_bytes(path)))
        document.check_version()
        document.allow(("format", "back_offset"))
        offsets = Table(document.values.get("back_offset", {})).allow(_FEEDS)
        return {feed: read_offset(value) for feed, value in offsets.values.items()}


def save_offset(feed: str, offset: complex) -> None:
    """Save one feed's offset, leaving the rest of the file as the user wrote it."""
    from tangram_tools.storage import toml_edits

    def change(document: toml_edits.Editable) -> None:
        toml_edits.set_values(document, {"format": FORMAT})
        offsets = document.setdefault(toml_edits.key_in(document, "back_offset"), {})
        toml_edits.set_values(offsets, {feed: (offset.real, offset.imag)})

    path = config_path()
    saved_offsets()  # a damaged file is reported, and not overwritten
    content = read_bytes(path) if os.path.exists(path) else b""  # noqa: PTH110
    text = toml_edits.edited(without_hard_spaces(decode(content)), change)
    write_file(path, toml_edits.with_line_ends_of(content, text), version=version_of(content))
