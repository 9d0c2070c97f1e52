from tangram_tools.app.decks import REBALANCE, check, read_deck
from tangram_tools.cli.options import AsJson, DeckFile
from tangram_tools.cli.speech import ExitCode, finish, say, say_json
from tangram_tools.game.fairness import Balance
from tangram_tools.notation.names import counted


def command(file: DeckFile = None, as_json: AsJson = False) -> None:
    """Verify every rule and every solution of a deck, and that its cards are equally hard."""
    checked = check(read_deck(file))
    name, faults = str(file or "the standard deck"), checked.faults
    if as_json:
        say_json(checked.as_json())
    else:
        for fault in faults:
            say(str(fault.within(name)))
        verdict = counted(len(faults), "fault") if faults else "every rule holds"
        say(f"{name}: {counted(len(checked.deck.cards), 'card')}, {verdict}")
        if checked.fairness.verdict == Balance.UNEVEN:
            say(f"But {checked.fairness.in_words()}.\n{REBALANCE}")
    finish([ExitCode.FAILED] if faults else [])
