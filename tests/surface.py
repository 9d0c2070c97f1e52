"""Everything that outside programs may rely on, as one plain value.

python -m tests.surface > tests/released/NAME.json    records a release; never edit an older one
"""

import dataclasses
import inspect
import json
import subprocess
import sys
from functools import cache

import typer.main

import tangram_tools as tangram
from tangram_tools.cli.main import build_app

STRIP = "0,0\n8,0\n8,1\n0,1\n"
JSON_COMMANDS = [
    "solve cat - nowhere.svg --all",
    "verify cat -",
    "rate cat -",
    "list --theme plants",
    "pieces",
    "deck show",
    "deck check",
    "simulate --games 20",
]


def signatures():
    """Each public name's parameters in order, with a star on those that are keyword-only."""

    def parameters(thing):
        listed = inspect.signature(thing).parameters.values()
        return [
            "*" * (p.kind == p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
            for p in listed
        ]

    return {n: parameters(getattr(tangram, n)) for n in tangram.__all__ if n != "Verdict"}


def attributes():
    """Those of the classes, as docs/api.md lists them."""
    deck = tangram.read_deck()
    [cat] = tangram.read_figures("cat")
    results = [deck, deck.cards[0], deck.cards[0].cells[0], cat, tangram.rate(cat)]
    results += [tangram.solve(cat.outline), tangram.simulate(deck, [tangram.Player()] * 2, games=5)]
    named = {
        type(each).__name__: [field.name for field in dataclasses.fields(each)]
        + [name for name, value in vars(type(each)).items() if isinstance(value, property)]
        for each in results
    }
    return named | {"Verdict": list(tangram.Verdict)}


def options(command=None, name="tangram"):
    command = command or typer.main.get_command(build_app())
    own = [p for p in command.params if p.param_type_name == "option"]
    found = {name: sorted(flag for p in own for flag in (*p.opts, *p.secondary_opts))}
    for word, inner in getattr(command, "commands", {}).items():
        found |= options(inner, f"{name} {word}")
    return found


@cache
def json_keys(words):
    def keys(value, above):
        if isinstance(value, dict):
            return {
                k for key, v in value.items() for k in {above + key, *keys(v, f"{above}{key}.")}
            }
        return (
            {k for item in value for k in keys(item, above)} if isinstance(value, list) else set()
        )

    command = [sys.executable, "-m", "tangram_tools", *words.split(), "--json"]
    done = subprocess.run(command, input=STRIP, capture_output=True, encoding="utf-8")
    return sorted(keys([json.loads(line) for line in done.stdout.splitlines()], ""))


if __name__ == "__main__":
    surface = {
        "signatures": signatures(),
        "attributes": attributes(),
        "options": options(),
        "json": {words: json_keys(words) for words in JSON_COMMANDS},
        "library": {f.name: [f.name_fr, f.theme] for f in tangram.library()},
    }
    sections = (
        f'"{name}": {{\n'
        + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in section.items())
        + "\n}"
        for name, section in surface.items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
