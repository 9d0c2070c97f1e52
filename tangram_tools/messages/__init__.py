"""Translatable messages: each is a key and the values to fill in. See docs/languages.md.

The key is the English wording, as is usual with gettext. Each other language is a `.po` catalogue
in this folder. Code makes a message with `msg` or `plural`, and a front end, or a page that is
being printed, translates it with `in_language`.
"""

from tangram_tools.messages.catalogue import ENGLISH, languages
from tangram_tools.messages.message import (
    Control,
    Message,
    Name,
    command,
    in_language,
    joined,
    listed,
    msg,
    msg_for,
    option,
    plural,
    quoted,
)

__all__ = [
    "ENGLISH",
    "Control",
    "Message",
    "Name",
    "command",
    "in_language",
    "joined",
    "languages",
    "listed",
    "msg",
    "msg_for",
    "option",
    "plural",
    "quoted",
]
