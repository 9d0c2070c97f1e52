"""What was released keeps working: each file in released/ lists the surface of one release."""

import json
from pathlib import Path

import pytest

from tangram_tools import read_figures
from tests import surface

RELEASES = [json.loads(p.read_text()) for p in Path(__file__).with_name("released").glob("*.json")]
WITHDRAWN = {"write_deck": {"version"}, "tangram list": {"--jobs"}}
"""What no manual showed, or CHANGELOG.md gives an upgrade step for."""
pytestmark = pytest.mark.parametrize("release", RELEASES)


def test_every_function_takes_the_arguments_that_it_took(release):
    now = surface.signatures()
    for name, before in release["signatures"].items():
        positional = [p for p in before if not p.startswith("*")]
        assert [p.rstrip("=") for p in now[name][: len(positional)]] == [
            p.rstrip("=") for p in positional
        ], name
        gone = {p.strip("*=") for p in before} - {p.strip("*=") for p in now[name]}
        assert gone <= WITHDRAWN.get(name, set()), name
        required = {p.lstrip("*") for p in now[name] if not p.endswith("=")}
        assert required <= {p.lstrip("*") for p in before}, name


@pytest.mark.parametrize("part", ["attributes", "options"])
def test_no_attribute_command_or_option_is_gone(release, part):
    now = getattr(surface, part)()
    assert {name: set(had) - set(now[name]) for name, had in release[part].items()} == {
        name: set(had) & WITHDRAWN.get(name, set()) for name, had in release[part].items()
    }


def test_no_json_key_is_gone(release):
    for words, keys in release["json"].items():
        assert keys
        assert set(keys) <= set(surface.json_keys(words)), words


def test_every_library_name_still_means_its_figure(release):
    for name, (french, theme) in release["library"].items():
        by_name, by_french = read_figures(name, french)
        assert (by_name.name, by_name.name_fr, by_name.theme) == (name, french, theme)
        assert by_french.name == name or french in release["library"]
