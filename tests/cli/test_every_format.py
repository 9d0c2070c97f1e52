"""Every command that takes figures, with the square in every format that is read."""

import gzip
import sys
from pathlib import Path

import pytest
import shapely

from tangram_tools import read_deck, read_figures, write_figures
from tangram_tools.cli.main import main
from tangram_tools.geometry.likeness import difference
from tests.examples import named
from tests.importers.drawn import picture, saved, svg
from tests.importers.programs.test_programs import GTANS, PECES

SQUARE = shapely.box(0, 0, 20, 20)
DRAWING = svg('<rect width="20" height="20"/>').encode()
FORMATS = {
    **{kind: saved(picture([SQUARE]), kind) for kind in ("PNG", "JPEG", "TIFF", "WEBP", "PDF")},
    "svg": DRAWING,
    "svgz": gzip.compress(DRAWING),
    "csv": b"x;y\n0;0\n1;0\n1;1\n0;1\n",
    "wkt": SQUARE.wkt.encode(),
    "geojson": shapely.to_geojson(SQUARE).encode(),
    "toml": b"outline = [[0, 0], [1, 0], [1, 1], [0, 1]]",
    "figures": GTANS.encode(),
    "fig": PECES.encode(),
}
COMMANDS = {
    "verify {}": None,
    "solve {} -o solved.svg": "solved.svg",
    "rate {}": None,
    "hint {}": None,
    "show {} -o shown.svg": "shown.svg",
    "suggest {} --nearest -o nearest.toml": "nearest.toml",
    "add {} -o added.toml": "added.toml",
    "generate --count 1 --avoid {} -o new.toml": "new.toml",
    "print {} -o out": "out/cards.pdf",
    "book {} -o book.pdf": "book.pdf",
    "deck new --cards 1 --no-fill --from {} --from four.toml -o deck.toml": "deck.toml",
    "deck place deck.toml {} --card 1 -o placed.toml": "placed.toml",
}


@pytest.mark.parametrize("ending", FORMATS)
def test_every_command_takes_the_format(ending, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path(file := f"mine.{ending.lower()}").write_bytes(FORMATS[ending])
    write_figures(["cat", "dog", "fox", "swan"], "four.toml")
    for command, output in COMMANDS.items():
        monkeypatch.setattr(sys, "argv", ["tangram", *command.format(file).split()])
        with pytest.raises(SystemExit) as ending_with:
            main()
        said = capsys.readouterr()
        assert ending_with.value.code == 0, (command, said.err)
        assert Path(output).stat().st_size if output else said.out, command
    [given], [added] = read_figures(file), read_figures("added.toml")
    assert difference(added.outline, given.outline) < 0.02
    assert ending in ("figures", "fig") or difference(added.outline, named("square").outline) < 0.02
    assert added.name in {cell.figure.name for _, cell in read_deck("deck.toml").cells()}
