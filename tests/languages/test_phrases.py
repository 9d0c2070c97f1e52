from string import Formatter

import pytest

from tangram_tools.languages.phrases import languages, say, theme_called, words_of
from tangram_tools.notation.names import name_key
from tangram_tools.storage.library import every_figure


def fields(lang):
    """What each phrase is filled in with."""
    return {
        (table, key): {field for _, field, _, _ in Formatter().parse(text) if field}
        for table, phrases in words_of(lang).items()
        for key, text in phrases.items()
        if isinstance(text, str)
    }


@pytest.mark.parametrize("lang", ["fr", "es", "de"])
def test_a_shipped_language_has_every_phrase_with_the_same_fields(lang):
    assert fields(lang) == fields("en")


def test_numbers_and_spaces_follow_the_language():
    assert say("fr", "worksheet.size", size=88.9) == "Taille des pièces\xa0: 88,9 mm"
    assert say("en", "worksheet.size", size=88.9) == "Piece size 88.9 mm"


@pytest.mark.parametrize(
    ("word", "theme"),
    [
        ("christmas", "christmas"),
        ("noël", "christmas"),
        ("NOEL", "christmas"),
        ("Winter", "christmas"),
        ("animaux", "animals"),
        ("Pascua", "spring"),
        ("Märchen", "fairy tales"),
        ("dinosaurs", "space and dinosaurs"),
        ("sea-life", "sea life"),
        ("cheese", None),
    ],
)
def test_a_theme_is_known_by_its_names_in_any_language(word, theme):
    assert theme_called(word) == theme


@pytest.mark.parametrize("lang", languages())
def test_each_library_theme_has_names_that_mean_it_alone(lang):
    themes = words_of(lang)["themes"]
    used = {name_key(theme) for figure in every_figure() for theme in figure.themes}
    assert used <= set(map(name_key, themes))
    assert all(theme_called(name) == theme for theme, names in themes.items() for name in names)
