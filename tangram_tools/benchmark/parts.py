"""The parts of the benchmark, by name."""

from tangram_tools.benchmark import lines
from tangram_tools.benchmark.decks import deck_commands
from tangram_tools.benchmark.large_sets import large_sets
from tangram_tools.benchmark.pictures import pictures
from tangram_tools.benchmark.suggesting import suggestions
from tangram_tools.benchmark.workshop import workshop

PARTS = {
    "engines": lines.engines,
    "start-up": lines.start_up,
    "commands": lines.commands,
    "growth": lines.growth,
    "generator": lines.generator,
    "decks": lines.decks,
    "deck-commands": deck_commands,
    "large-sets": large_sets,
    "pictures": pictures,
    "suggest": suggestions,
    "workshop": workshop,
}
