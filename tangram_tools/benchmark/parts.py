"""The parts of the benchmark, by name. Each yields the lines that report it."""

from tangram_tools.benchmark import decks, large_sets, pictures, solving, workshop

PARTS = {
    "engines": solving.engines,
    "start-up": solving.start_up,
    "commands": decks.commands,
    "growth": solving.growth,
    "generator": solving.generator,
    "decks": decks.decks,
    "deck-commands": decks.deck_commands,
    "large-sets": large_sets.large_sets,
    "pictures": pictures.pictures,
    "suggest": pictures.suggestions,
    "workshop": workshop.workshop,
}
