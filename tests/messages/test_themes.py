import pytest

from tangram_tools.app.sources import theme_called
from tangram_tools.messages import languages
from tangram_tools.messages.themes import theme_words
from tangram_tools.notation.names import name_key
from tangram_tools.storage.library import entries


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
        ("space & dinosaurs", "space and dinosaurs"),
        ("sea-life", "sea life"),
        ("cheese", "cheese"),
    ],
)
def test_a_theme_is_known_by_its_names_in_any_language(word, theme):
    assert theme_called(word) == theme


@pytest.mark.parametrize("lang", languages())
def test_each_library_theme_has_names_that_mean_it_alone(lang):
    themes = theme_words(lang)
    used = {name_key(theme) for entry in entries() for theme in entry["themes"]}
    assert used <= set(map(name_key, themes))
    assert all(theme_called(name) == theme for theme, names in themes.items() for name in names)
