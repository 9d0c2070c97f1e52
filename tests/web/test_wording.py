import re
from pathlib import Path

import pytest

from tangram_tools import PrintOptions, library, rate, read_deck, web
from tangram_tools.messages import option
from tangram_tools.play import data
from tangram_tools.printing.advice import printing_advice
from tangram_tools.printing.order import make_order
from tangram_tools.web.wording import phrases, translated
from tests.web.running import pieces_of

ENGLISH = re.compile(r"\b(the|it|its|of|on|and|paper|easier|harder)\b")


def test_both_languages_have_the_same_phrases_with_the_same_blanks():
    english, french = (
        {key: set(re.findall("{.*?}", text)) for key, text in phrases(lang).items()}
        for lang in ("en", "fr")
    )
    assert english == french


def test_every_phrase_that_the_browser_code_names_exists():
    for folder, known in (
        (data.STATIC, data.phrases("en")),
        (Path(web.__file__).parent / "static", data.phrases("en") | phrases("en")),
    ):
        sections = "|".join({key.partition(".")[0] for key in known})
        code = "".join(path.read_text("utf-8") for path in folder.glob("*.js"))
        named = set(re.findall(rf'"((?:{sections})\.\w+)"', code))
        assert len(named) > 10
        assert named - set(known) == set()


def test_every_reason_for_a_rating_is_said_in_french():
    reasons = {reason for figure in library() for reason in rate(figure).reasons}
    assert [r for r in reasons if ENGLISH.search(translated(r, "fr"))] == []


@pytest.mark.parametrize("duplex", ["long", "short", "manual", "fold"])
def test_the_advice_for_the_printer_is_said_in_french(duplex):
    advice = printing_advice(make_order(read_deck(), PrintOptions(duplex=duplex)), kit=True)
    assert not ENGLISH.search(translated(advice, "fr"))


def test_an_error_is_in_the_pages_language_and_names_its_controls(shop):
    error = shop.error("design/save", lang="fr", name="", pieces=pieces_of("cat"))
    assert error["cause"] == "la figure n’a pas de nom"
    assert translated(f"Mind {option('paper')} {{0}}.", "fr") == "Mind Papier {0}."
