"""Make messages, join them, and translate them."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from numbers import Real
from string import Formatter
from typing import Literal, LiteralString, Self

from tangram_tools.messages.catalogue import ENGLISH, Key, template, with_number_signs


class Message(str):
    """A translatable message: a key and its values. As a plain string, it is the English text.

    The public API uses it as such a string. An f-string or `+` gives a plain string, which cannot
    be translated. So put a message into another as one of its values, or use `joined`.
    """

    key: Key
    values: Mapping[str, object]

    def __new__(cls, key: Key, values: Mapping[str, object]) -> Self:
        message = super().__new__(cls, _filled(key, values, ENGLISH, str))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.key, self.values)

    def in_language(self, lang: str) -> str:
        return in_language(self, lang)


class Control(str):
    """An option or a command that a message mentions. Each front end has its own name for it.

    The command line writes `--back-offset`, the workshop the label of a field, and the public API
    ‹back_offset›.
    """

    kind: Literal["option", "command"]
    name: str

    def __new__(cls, kind: Literal["option", "command"], name: str) -> Self:
        control = super().__new__(cls, f"‹{name}›")
        control.kind, control.name = kind, name
        return control

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.kind, self.name)


class Name(str):
    """A name that has its own translations, as a figure's does. As a string, it is `usual`."""

    by_language: Mapping[str, str]

    def __new__(cls, usual: str, by_language: Mapping[str, str]) -> Self:
        name = super().__new__(cls, usual)
        name.by_language = by_language
        return name

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (str(self), self.by_language)


def msg(english: LiteralString, /, **values: object) -> Message:
    """Make a message, as in `msg("card {number} is {share:.0%} off", number=3, share=0.1)`."""
    return Message(Key(english), values)


def msg_for(context: LiteralString, english: LiteralString, /, **values: object) -> Message:
    """A message whose translation depends on where it is used, as in `msg_for("piece", "T")`."""
    return Message(Key(english, context=context), values)


def plural(one: LiteralString, many: LiteralString, count: int, /, **values: object) -> Message:
    """Make a message with a plural, as in `plural("{count} card", "{count} cards", 3)`."""
    return Message(Key(one, many), {"count": count, **values})


def joined(separator: LiteralString, parts: Iterable[str]) -> Message:
    """Like `str.join`, but the parts stay translatable. Empty parts are left out."""
    values = {f"part{index}": part for index, part in enumerate(parts) if part}
    return Message(Key(separator.join(f"{{{name}}}" for name in values)), values)


def listed(items: Iterable[str], conjunction: Literal["and", "or"] = "and") -> Message:
    """Join items into a translatable list, such as "cat, dog and fox"."""
    *others, last = list(items) or [""]
    if not others:
        return joined("", [last])
    if conjunction == "or":
        return msg("{others} or {last}", others=joined(", ", others), last=last)
    return msg("{others} and {last}", others=joined(", ", others), last=last)


def quoted(value: object, limit: int = 60) -> Message:
    """A user's value in quotation marks: short, on one line, and without control characters."""

    def short(whole: str) -> str:
        text = "".join(c if c.isprintable() else " " for c in whole[: limit + 1])
        return f"{text[:limit]}…" if len(text) > limit else text

    text = short(str(value))
    if isinstance(value, Name):
        text = Name(text, {lang: short(name) for lang, name in value.by_language.items()})
    return msg('"{text}"', text=text)


def option(name: str) -> Control:
    """Refer to an option in a message, by its name in the public API, such as "back_offset"."""
    return Control("option", name)


def command(name: str) -> Control:
    """Refer to a command in a message, by its words on the command line, such as "deck swap"."""
    return Control("command", name)


def in_language(text: str, lang: str, name_control: Callable[[Control], str] = str) -> str:
    """Translate a message. Any other text, such as a file's name, is returned unchanged."""
    if isinstance(text, Control):
        return in_language(name, lang) if isinstance(name := name_control(text), Message) else name
    if isinstance(text, Name):
        return text.by_language.get(lang, text)
    if isinstance(text, Message):
        return _filled(text.key, text.values, lang, name_control)
    return text


@lru_cache(maxsize=1024)
def _parsed(wording: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(wording))


def _filled(
    key: Key, values: Mapping[str, object], lang: str, name_control: Callable[[Control], str]
) -> str:
    count = values.get("count")
    wording = template(key, lang, count if isinstance(count, int) else 1)
    words = []
    for literal, blank, number_format, _ in _parsed(wording):
        value = values[blank] if blank else ""
        if isinstance(value, Real):
            default = "g" if isinstance(value, float) else ""
            words += [literal, with_number_signs(format(value, number_format or default), lang)]
        else:
            words += [
                literal,
                in_language(value if isinstance(value, str) else str(value), lang, name_control),
            ]
    return "".join(words)
