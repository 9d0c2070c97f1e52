"""Change some values of a TOML file, and keep the rest of its text, comments included."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from tangram_tools.storage.tables import lines

STRING_OR_COMMENT = (
    r'"""(?:[^\\]|\\[\s\S])*?"{3,5}'
    r"|'''[\s\S]*?'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*"'
    r"|'[^'\n]*'"
    r"|#.*"
)

Editable = MutableMapping[str, Any]
"""A tomlkit table, which remembers its comments and layout."""


def edited(text: str, change: Callable[[Editable], None]) -> str:
    """Apply `change` to the parsed text. Comments on removed lines are kept, at the end."""
    import tomlkit

    document = tomlkit.parse(text)
    change(document)
    return with_comments_of(text, tomlkit.dumps(document))


def with_comments_of(old: str, new: str) -> str:
    """The new text, followed by those comments of the old one that it lacks."""
    lost = _comments(old) - _comments(new)
    return "\n".join([new.rstrip("\n"), *lost.elements()]) + "\n"


def _comments(text: str) -> Counter[str]:
    found = re.findall(STRING_OR_COMMENT, text)
    return Counter(each.rstrip() for each in found if each.startswith("#"))


def key_in(table: Editable, key: str) -> str:
    """A key as the table spells it, since keys are read in any letter case."""
    return next((own for own in table if own.strip().lower() == key), key)


def item(value: object) -> Any:
    """A value laid out as in the files that we write."""
    import tomlkit

    return tomlkit.value(lines({"value": value}).removeprefix("value = ").rstrip())


def set_values(table: Editable, values: Mapping[str, object]) -> None:
    """Set these keys in the table. A value of None removes its key."""
    for key, value in values.items():
        if value is None:
            table.pop(key_in(table, key), None)
        else:
            table[key_in(table, key)] = item(value)


def differences(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    """What `set_values` needs to turn `old` into `new`."""
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


def with_line_ends_of(original: bytes, text: str) -> str:
    return text.replace("\n", "\r\n") if b"\r\n" in original else text
