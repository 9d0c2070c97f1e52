"""Every message of the source is in every catalogue. `scripts/update_catalogues.py` adds them."""

import ast
import re
from functools import cache
from string import Formatter

import pytest

from scripts.update_catalogues import messages_in_source, read_catalogue
from tangram_tools.messages import languages
from tangram_tools.messages.catalogue import FOLDER

source_messages = cache(messages_in_source)
translated = pytest.mark.parametrize("lang", languages()[1:])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def keyed(catalogue):
    return {(entry.context, *forms(entry.id)): entry for entry in catalogue if entry.id}


def test_there_are_four_languages():
    assert languages() == ["en", "de", "es", "fr"]


@translated
def test_a_catalogue_has_exactly_the_messages_of_the_source(lang):
    """The files matter too: they tell which messages the browser is sent."""

    def files(catalogue):
        return {
            key: {file for file, _ in entry.locations} for key, entry in keyed(catalogue).items()
        }

    assert files(read_catalogue(lang)) == files(source_messages())


@translated
def test_every_message_is_translated_with_its_blanks(lang):
    for entry in keyed(read_catalogue(lang)).values():
        assert all(forms(entry.string)) and not entry.fuzzy, entry.id
        *singular, usual = map(blanks, forms(entry.string))
        assert usual == blanks(forms(entry.id)[-1]), entry.id
        assert all(each <= usual | blanks(forms(entry.id)[0]) for each in singular), entry.id


def test_french_keeps_its_punctuation_on_the_line():
    texts = (text for entry in keyed(read_catalogue("fr")).values() for text in forms(entry.string))
    assert [text for text in texts if re.search(r" [:;!?»](\s|$)|« ", text)] == []


def calls():
    """Each call that makes a message: its file, its English wordings and its values' names."""
    for path in FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(node, "func", None), "id", "")
            if name in ("msg", "msg_for", "plural"):
                wordings = node.args[name == "msg_for" : 1 if name == "msg" else 2]
                values = {each.arg for each in node.keywords} | (
                    {"count"} if name == "plural" else set()
                )
                yield path.relative_to(FOLDER.parent), wordings, values


def test_every_message_is_a_literal_and_is_given_its_values():
    for path, wordings, values in calls():
        for wording in wordings:
            assert isinstance(wording, ast.Constant), (path, wording.lineno)
            needed = {name for name, _ in blanks(wording.value)}
            assert needed <= values or None in values, (path, wording.lineno)


def test_only_the_command_line_spells_out_a_command_or_a_flag():
    texts = (text for entry in keyed(source_messages()).values() for text in forms(entry.id))
    assert [text for text in texts if re.search(r"`tangram|(?<![\w-])--[a-z]", text)] == []
