"""Numbers as people write them, such as `1 + sqrt2/2`, read without `eval`."""

import math
import re

from tangram_tools.errors import TangramError
from tangram_tools.geometry.plane import SQRT2
from tangram_tools.messages import msg, quoted

MAX_LENGTH = 100
"""The most characters in one number. This also limits how deeply brackets can nest."""
_DECIMALS = 7
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|sqrt|\S")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+")
_IN_BRACKETS = re.compile(r"\s*\([\d.,]+\)\s*")
_SPELLINGS = str.maketrans({"√": "sqrt", "−": "-", "–": "-", "×": "*", "÷": "/", ",": "."})


def _ungrouped(text: str) -> str:
    """Remove thousands separators, but only if a decimal mark shows that this is what they are."""
    grouped = _GROUPED.fullmatch(text.strip())
    return text.replace(grouped[1], "") if grouped else text


def read_number(value: object) -> float:
    """A finite number, from a number or from text with + - * / ( ) and sqrt."""
    if type(value) is float and math.isfinite(value):  # as nearly all in a saved deck are
        return value
    if isinstance(value, str) and _IN_BRACKETS.fullmatch(value):
        raise TangramError(
            msg(
                "{value} may be positive, or negative as accountants write it", value=quoted(value)
            ),
            msg("Write it without brackets, with a minus sign if it is negative."),
        )
    try:
        if isinstance(value, str) and len(value) <= MAX_LENGTH:
            number = _Arithmetic(_ungrouped(value)).value()
        elif isinstance(value, int | float) and not isinstance(value, bool):
            number = float(value)
        else:
            number = math.nan
    except (ArithmeticError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise TangramError(
            msg("{value} is not a finite number", value=quoted(value)),
            msg('Write one such as 1.5 or "1 + sqrt2/2".'),
        )
    return number


def write_number(number: float) -> int | float | str:
    """Format a number for a file: exactly if it is made of halves and √2, or else as a decimal."""
    for roots in sorted(range(-24, 25), key=abs):
        halves = (number - roots * SQRT2 / 2) * 2
        if abs(halves - round(halves)) < 1e-7 and abs(halves) <= 48:
            whole = round(halves) / 2
            if roots == 0:
                return int(whole) if whole.is_integer() else whole
            times, over = (abs(roots), "/2") if roots % 2 else (abs(roots) // 2, "")
            root = f"{times}*sqrt2{over}".removeprefix("1*")
            if whole == 0:
                return root if roots > 0 else f"-{root}"
            return f"{whole:g} {'+' if roots > 0 else '-'} {root}"
    return round(number, _DECIMALS)


class _Arithmetic:
    """A recursive-descent parser. Each method reads one level of precedence."""

    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text.lower().translate(_SPELLINGS)))]

    def value(self) -> float:
        result = self._sum()
        self._expect("")
        return result

    def _sum(self) -> float:
        result = self._product()
        while self._tokens[-1] in ("+", "-"):
            result += self._product()  # the sign is read as part of the next factor
        return result

    def _product(self) -> float:
        result = self._factor()
        while (token := self._tokens[-1]) in ("*", "/", "sqrt", "("):
            if token in ("*", "/"):  # otherwise the times sign is left out, as in 2sqrt2
                self._tokens.pop()
            result = result / self._factor() if token == "/" else result * self._factor()
        return result

    def _factor(self) -> float:
        token = self._tokens.pop()
        if token in ("+", "-"):
            return self._factor() if token == "+" else -self._factor()
        if token == "sqrt":
            return math.sqrt(self._factor())
        if token == "(":
            result = self._sum()
            self._expect(")")
            return result
        return float(token)

    def _expect(self, token: str) -> None:
        if self._tokens.pop() != token:
            raise ValueError(token)
