from tangram_tools.cli.common import AsJson, DeckFile, ExitCode, count, finish, say, say_json
from tangram_tools.game.check import check_deck
from tangram_tools.storage.deck_toml import read_deck


def command(file: DeckFile = None, as_json: AsJson = False) -> None:
    """Verify every rule and every solution of a deck."""
    deck = read_deck(file)
    faults = check_deck(deck)
    name = str(file or "the standard deck")
    if as_json:
        rows = [{"place": f.place, "cause": f.cause, "cure": f.cure} for f in faults]
        say_json({"cards": len(deck.cards), "faults": rows})
    else:
        for fault in faults:
            say(str(fault.within(name)))
        verdict = count(len(faults), "fault") if faults else "every rule holds"
        say(f"{name}: {count(len(deck.cards), 'card')}, {verdict}")
    finish([ExitCode.FAILED] if faults else [])
