"""Reword messages for the page: a command or option becomes the label of its control."""

import re

from tangram_tools.messages import Control, Message, command, in_language, msg, option

LABELS: dict[Control, Message] = {
    option("avoid"): msg("Expansion of"),
    option("chapters"): msg("Chapters"),
    option("colours"): msg("Colours"),
    option("fill"): msg("Fill up"),
    option("new_figures"): msg("New figures"),
    option("parts"): msg("Parts"),
    option("per_page"): msg("Figures on a page"),
    option("pupils"): msg("Pupils"),
    option("spell"): msg("Spell a name"),
    option("cards"): msg("Number of cards"),
    option("duplex"): msg("Two sides"),
    option("ink"): msg("Ink"),
    option("kit"): msg("The whole game"),
    option("lang"): msg("Language"),
    option("levels"): msg("Levels"),
    option("paper"): msg("Paper"),
    option("pieces"): msg("Piece set"),
    option("players"): msg("Players"),
    option("split"): msg("It shows several figures"),
    option("style"): msg("Style"),
    option("theme"): msg("Theme"),
    option("title"): msg("Title"),
    option("web"): msg("Play on a tablet"),
    option("worksheet"): msg("Worksheets"),
    command("deck complete"): msg("Complete"),
    command("deck new"): msg("New deck"),
    command("deck rebalance"): msg("Rebalance"),
    command("deck swap"): msg("Any other"),
}
_NO_LABEL = "\0"
_SENTENCE = re.compile(r".+?(?:[.!?](?:\s+|$)|\n|$)")


def for_page(text: str, lang: str) -> str:
    """Translate a message, leaving out sentences about commands or options that the page lacks."""
    sentences = _SENTENCE.findall(in_language(text, lang, _label))
    return "".join(each for each in sentences if _NO_LABEL not in each).strip()


def _label(control: Control) -> str:
    return msg("“{label}”", label=LABELS[control]) if control in LABELS else _NO_LABEL
