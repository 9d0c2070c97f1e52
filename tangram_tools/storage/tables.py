"""TOML as people type it: keys in any case, and errors that name the key at fault."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

import tomli  # tomllib, compiled: it reads a deck three times as fast
import tomli_w

from tangram_tools.errors import Code, TangramError, inside, unknown
from tangram_tools.geometry.plane import Point
from tangram_tools.geometry.rings import MAX_POINTS, MAX_RINGS, check_points, check_size
from tangram_tools.messages import Message, msg, quoted
from tangram_tools.notation.numbers import read_number

FORMAT = 3
"""The format in which every file is written. Files of all earlier formats still open."""
MAX_TOML_CHARACTERS = 8 * 2**20
MAX_KEY_DOTS = 200
"""The most dots in one line's key. The parser's memory grows with the square of their number."""
_HARD_SPACE = re.compile(r"(?m)(?:^|(?<=[=,\[{]))\u00a0+|\u00a0(?=[ \u00a0]?=)")
"""No-break spaces that a word processor puts round the syntax, where TOML forbids them."""


class Table:
    """One TOML table, with a typed getter for each kind of value."""

    def __init__(self, value: object, what: str = "") -> None:
        """`what` names the value in an error."""
        if not isinstance(value, dict):
            cause = msg("{value} is not a table", value=quoted(value))
            raise TangramError(cause, msg("Write key = value pairs."), what)
        self.values: dict[str, Any] = {key.strip().lower(): item for key, item in value.items()}
        if len(self.values) < len(value):
            raise TangramError(
                msg("a key is given twice, in different letter case"), msg("Keep only one.")
            )

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def allow(self, keys: Collection[str]) -> "Table":
        """Refuse other keys, so that a misspelt one is not silently ignored."""
        for key in self.values:
            if key not in keys:
                raise unknown(msg("key"), key, keys)
        return self

    def required(self, key: str) -> Any:
        if key not in self.values:
            raise TangramError(
                msg('"{key}" is missing', key=key), msg("Add a line {key} = ...", key=key)
            )
        return self.values[key]

    def _get(self, key: str, default: object) -> Any:
        return self.required(key) if default is None else self.values.get(key, default)

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if isinstance(value, list | dict):
            raise TangramError(
                msg('"{key}" is not text', key=key),
                msg('Write it in quotes: {key} = "...".', key=key),
            )
        return unicodedata.normalize("NFC", str(value)).strip()

    def texts(self, key: str) -> tuple[str, ...]:
        """Read texts from `key = "..."` or `key = ["...", "..."]`, leaving out empty ones."""
        value = self.values.get(key, [])
        each = (Table({key: one}) for one in (value if isinstance(value, list) else [value]))
        return tuple(filter(None, (one.text(key) for one in each)))

    def number(self, key: str, default: float | None = None) -> float:
        value = self._get(key, default)
        with inside(f'"{key}"'):
            return read_number(value)

    def whole(self, key: str, default: int | None = None) -> int:
        value = self._get(key, default)
        if type(value) is int:
            return value
        number = self.number(key, default)
        if not number.is_integer():
            raise TangramError(
                msg('"{key}" is {value}', key=key, value=number), msg("Give a whole number.")
            )
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.text(key, str(default)).lower()
        if value not in ("true", "false"):
            raise TangramError(
                msg('"{key}" is {value}', key=key, value=quoted(value)), msg("Write true or false.")
            )
        return value == "true"

    def items(self, key: str) -> list[Any]:
        value = self.required(key)
        if not isinstance(value, list):
            raise TangramError(
                msg('"{key}" is not a list', key=key),
                msg("Write {key} = [...], or [[{key}]].", key=key),
            )
        return value

    def check_version(self, newest: int = FORMAT) -> None:
        """Refuse a format that this release cannot read. A file with no `format` is format 1."""
        version = self.whole("format", 1)
        if not 1 <= version <= newest:
            raise newer_format(version)


def newer_format(version: object) -> TangramError:
    return TangramError(
        msg(
            "the file is in format {version}, and this release reads up to format {newest}",
            version=version,
            newest=FORMAT,
        ),
        msg("Upgrade tangram-tools, or correct the format line."),
        code=Code.NEWER_FORMAT,
    )


def read_points(value: object) -> list[Point]:
    if not isinstance(value, list):
        raise TangramError(
            msg("{value} is not a list of points", value=quoted(value)), msg("Write [[x, y], ...].")
        )
    points = []
    for number, pair in enumerate(value, 1):
        # A plain `try`, because `inside` would take longer than reading the point.
        try:
            if not isinstance(pair, list) or len(pair) != 2:
                raise TangramError(
                    msg("{value} is not a pair of numbers", value=quoted(pair)),
                    msg("Write [x, y]."),
                )
            points.append(complex(read_number(pair[0]), read_number(pair[1])))
        except TangramError as error:
            raise error.within(msg("point {number}", number=number)) from None
    check_points(points)
    return points


def refuse_long_list(text: str, between: str) -> None:
    """Refuse text that has a list with more points than an outline may have.

    `between` is the character that separates keys from values: "=" in TOML, ":" in JSON.
    """
    if text.count("]") > 2 * MAX_POINTS:
        stretches = re.finditer(f"(?:^|{between})[^{between}]{{{MAX_POINTS},}}", text)
        check_size(max((found[0].count("]") - 2 * MAX_RINGS for found in stretches), default=0))


def read_table(text: str) -> Table:
    if len(text) > MAX_TOML_CHARACTERS:
        raise TangramError(
            msg(
                "the file is over the limit of {limit} MB for TOML",
                limit=MAX_TOML_CHARACTERS // 2**20,
            ),
            msg("Split it."),
        )
    # Check this before parsing, which takes seconds for a long list.
    refuse_long_list(text, between="=")
    too_deep = TangramError(msg("the file nests too deeply"), msg("Check its brackets and keys."))
    keys = (line.partition("=")[0] for line in text.split("\n") if "," not in line)
    if any(key.count(".") > MAX_KEY_DOTS and not key.lstrip().startswith("#") for key in keys):
        raise too_deep
    try:
        document = tomli.loads(without_hard_spaces(text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise TangramError(
            _not_toml(error),
            msg(
                "Check the quotes, commas and brackets there, and that no key comes twice. "
                'Text needs straight quotes: "cat".'
            ),
        ) from None
    return Table(document)


def without_hard_spaces(text: str) -> str:
    return _HARD_SPACE.sub(" ", text) if "\u00a0" in text else text


def _not_toml(error: ValueError) -> Message:
    """A message that gives the error's line and column, as the parser's own is English only."""
    if not isinstance(error, tomli.TOMLDecodeError):
        return msg("this is not valid TOML")
    return msg(
        "this is not valid TOML at line {line}, column {column}",
        line=error.lineno,
        column=error.colno,
    )


def inline(value: object) -> str:
    """A value as TOML on one line, which keeps a point or a piece readable."""
    if type(value) in (int, float):  # tomli_w gives the same, but is slow for a deck's thousands
        return repr(value)
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")


def lines(pairs: Mapping[str, object], prefix: str = "") -> str:
    """Write `key = value` lines, with each item of a list on its own line. None is left out."""
    written = []
    for key, value in pairs.items():
        if isinstance(value, list):
            written += [f"{prefix}{key} = [", *(f"  {inline(item)}," for item in value), "]"]
        elif value is not None:
            written.append(f"{prefix}{key} = {inline(value)}")
    return "\n".join(written) + "\n"
