import json
import pickle

import pytest

from tangram_tools.errors import TangramError, add_note, collecting_notes, inside
from tangram_tools.messages import command, in_language, joined, listed, msg, option, plural, quoted


def test_a_message_is_its_english_to_a_program():
    message = plural("{count:,} card", "{count:,} cards", 1200)
    assert message == "1,200 cards"
    assert json.dumps(message) == '"1,200 cards"'
    assert plural("{count} card", "{count} cards", 1) == "1 card"


def test_nested_messages_and_numbers_follow_the_language():
    message = listed([quoted("cat"), msg("{size}", size=88.9), msg("{share:.1%}", share=0.125)])
    assert message == '"cat", 88.9 and 12.5%'
    assert message.in_language("fr") == "«\xa0cat\xa0», 88,9 et 12,5\xa0%"


def test_a_users_text_is_never_taken_for_a_key_a_blank_or_an_option():
    message = joined(" ", ["Beginner", "{count}", "‹force›", msg("Beginner")])
    assert in_language(message, "fr", lambda control: "!") == "Beginner {count} ‹force› Débutant"


def test_each_front_names_options_and_commands_in_its_own_way():
    message = joined(" ", [option("back_offset"), command("deck swap")])
    assert message == "‹back_offset› ‹deck swap›"
    assert in_language(message, "en", lambda control: control.kind) == "option command"


def test_an_error_from_a_worker_process_can_still_be_translated():
    error = TangramError(msg("Beginner"), msg("Advanced"), option("cards")).within("deck.toml")
    sent = pickle.loads(pickle.dumps(error))
    assert str(sent) == "deck.toml, ‹cards›: Beginner.\nAdvanced"
    assert sent.message.in_language("fr") == "deck.toml, ‹cards›\xa0: Débutant.\nConfirmé"


def test_errors_and_notes_name_the_places_that_they_are_inside():
    with collecting_notes() as notes, inside("deck.toml"), inside("card 2"):
        add_note(msg("look at this"))
        add_note(msg("look at this"))
    assert notes == ["deck.toml: card 2: look at this"]
    with (
        pytest.raises(TangramError, match=r"^deck\.toml, card 2: wrong\.$"),
        inside("deck.toml"),
        inside("card 2"),
    ):
        raise TangramError(msg("wrong"))
