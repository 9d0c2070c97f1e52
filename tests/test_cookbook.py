"""Each recipe of docs/cookbook.md, run as it is written."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from tangram_tools.cli.main import main

PAGE = (Path(__file__).parent.parent / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])


@pytest.fixture
def tangram(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", shlex.split(command))
        with pytest.raises(SystemExit) as ending:
            main()
        said = capsys.readouterr()
        assert ending.value.code == 0, said.err
        assert "warning" not in said.err
        return said.out

    return run


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def check_family(tangram):
    assert "PRESTO TANGRAM!" in " ".join(pages_of("family/game.pdf")[8:9])


def check_class(tangram):
    assert len(list(Path("classe").glob("sheet-*-white.svg"))) == 17
    kit = [page.extract_text() for page in PdfReader("classe/game.pdf").pages[2 * 17 :]]
    assert sum("Règle du jeu" in page for page in kit) == 5
    assert not re.search("[A-E][1-6]", " ".join(kit))


def check_booklet(tangram):
    cover, *sheets, _hints, answers = pages_of("booklet/booklet.pdf")
    assert len(sheets) == 6
    assert all("Name:" in page for page in (cover, *sheets))
    assert "Solutions" in answers
    assert "3. Swan" in pages_of("worksheets/worksheets.pdf")[2]


def check_book(tangram):
    cover, *_, last = pages_of("puzzles.pdf")
    assert "Tangram Puzzles 150 puzzles" in cover
    assert "Solutions" in last
    assert "150. " in last


def check_edition(tangram):
    faces = PdfReader("edition/shop/faces.pdf")
    assert (faces.metadata["/GTS_PDFXVersion"], len(faces.pages)) == ("PDF/X-1a:2003", 64)


def check_even(tangram):
    result = json.loads(tangram("tangram simulate --even --skills 0.25,1 --json"))
    assert 0.45 <= result["win_share"][0] <= 0.55
    assert result["handicap"]["rule"] in pages_of("even/game.pdf")[8]


def check_names(tangram):
    [white, _] = pages_of("favourites/cards.pdf")
    assert all(name in white for name in ("Our favourites", "cat", "square", "whale"))
    assert "swan" in pages_of("card/cards.pdf")[0]


def check_first(tangram):
    words = " ".join(pages_of("first/game.pdf"))
    assert "all 4 pieces" in words
    assert "parallelogram" not in words


CHECKS = (
    check_family,
    check_class,
    check_booklet,
    check_book,
    check_edition,
    check_even,
    check_names,
    check_first,
)


@pytest.mark.parametrize(("title", "check"), list(zip(RECIPES, CHECKS, strict=True)))
def test_a_recipe_does_what_it_says(tangram, title, check):
    recipe = RECIPES[title]
    for name, content in re.findall(r"`(\S+\.toml)`.*?```toml\n(.*?)```", recipe, re.DOTALL):
        Path(name).write_text(content, encoding="utf-8")
    for commands in re.findall(r"```sh\n(.*?)```", recipe, re.DOTALL):
        for command in commands.splitlines():
            tangram(command)
    check(tangram)
