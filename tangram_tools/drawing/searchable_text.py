"""Invisible text over the lettering, so that a PDF can be searched and read aloud.

It is set in fonts that the file itself defines, all of whose letters are blank and of one width.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import pydyf

from tangram_tools.drawing.typeface import EM, as_seen

_CODES = 100
"""The most letters in one font, which is as many as one block of a character map may list."""
_BLANK = b"500 0 0 -200 500 800 d1"
_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Letters def /CMapType 2 def 1 begincodespacerange <00> <FF> endcodespacerange
{count} beginbfchar
{pairs}
endbfchar endcmap CMapName currentdict /CMap defineresource pop end end"""


class SearchableText:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def line(self, text: str, width: float) -> str:
        """The PDF operators for an invisible line of text at the origin, in its glyphs' units."""
        if not text or not width:
            return ""
        numbers = (self._numbers.setdefault(letter, len(self._numbers)) for letter in as_seen(text))
        runs = (
            f"/F{font} 1 Tf <{bytes(number % _CODES for number in run).hex()}> Tj"
            for font, run in groupby(numbers, lambda number: number // _CODES)
        )
        return f"BT {2 * width / len(text):.0f} 0 0 -{EM} 0 0 Tm {' '.join(runs)} ET"

    def fonts(self, add_stream: Callable[[bytes], bytes]) -> dict[str, Any]:
        """The fonts that the lines so far have used, by name."""
        fonts, every = {}, list(self._numbers)
        for start in range(0, len(every), _CODES):
            letters = every[start : start + _CODES]
            pairs = (f"<{n:02x}> <{c.encode('utf-16-be').hex()}>" for n, c in enumerate(letters))
            meanings = _MAP.format(count=len(letters), pairs="\n".join(pairs))
            entries = {
                "Type": "/Font",
                "Subtype": "/Type3",
                "FontBBox": "[0 -200 500 800]",
                "FontMatrix": "[0.001 0 0 0.001 0 0]",
                "CharProcs": pydyf.Dictionary({"space": add_stream(_BLANK)}),
                "Encoding": pydyf.Dictionary({"Differences": f"[0{' /space' * len(letters)}]"}),
                "FirstChar": 0,
                "LastChar": len(letters) - 1,
                "Widths": pydyf.Array([500] * len(letters)),
                "ToUnicode": add_stream(meanings.encode()),
            }
            fonts[f"F{start // _CODES}"] = pydyf.Dictionary(entries)
        return fonts
