"""The names of the library's themes, and the other words by which people ask for them."""

from tangram_tools.messages.message import Message, msg_for

_WORDS: dict[str, Message] = {
    # Translators: each is a list. The first word is shown, and any of them finds the theme.
    "animals": msg_for("theme", "animals, animal, pets"),
    "birds": msg_for("theme", "birds, bird"),
    "buildings": msg_for("theme", "buildings, building, houses"),
    "letters": msg_for("theme", "letters, letter, alphabet, digits, numbers"),
    "objects": msg_for("theme", "objects, object, things"),
    "people": msg_for("theme", "people, person, persons"),
    "plants": msg_for("theme", "plants, plant, flowers, trees"),
    "sea life": msg_for("theme", "sea life, sealife, sea, ocean, sea creatures"),
    "shapes": msg_for("theme", "shapes, shape, geometry"),
    "vehicles": msg_for("theme", "vehicles, vehicle, transport"),
    "christmas": msg_for("theme", "christmas, xmas, winter"),
    "halloween": msg_for("theme", "halloween, Hallowe’en"),
    "spring": msg_for("theme", "spring, springtime, Easter"),
    "sport": msg_for("theme", "sport, sports"),
    "fairy tales": msg_for("theme", "fairy tales, fairy tale, fairytales, fairytale"),
    "space and dinosaurs": msg_for(
        "theme", "space and dinosaurs, space, dinosaurs, dinosaur, space & dinosaurs"
    ),
    "first series": msg_for("theme", "first series, starter"),
    "chie no ita": msg_for("theme", "Chie no Ita"),
    "egg puzzle": msg_for("theme", "egg puzzle"),
    "heart puzzle": msg_for("theme", "heart puzzle"),
}


def theme_words(lang: str) -> dict[str, list[str]]:
    """For each of the library's themes, the words that mean it, with its usual name first."""
    return {theme: words.in_language(lang).split(", ") for theme, words in _WORDS.items()}


def theme_name(theme: str, lang: str) -> str:
    """A theme's name in a language. A theme that a user made up is returned unchanged."""
    return theme_words(lang).get(theme, [theme])[0]
