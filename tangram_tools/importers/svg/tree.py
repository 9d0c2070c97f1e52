"""A document's elements: their styles, the links between them, and a count of those visited."""

import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from tangram_tools.importers.svg.cascade import Cascade
from tangram_tools.importers.svg.document import MAX_DEPTH, MAX_ELEMENTS
from tangram_tools.importers.svg.properties import ROOT_STYLE, ComputedStyle, style_from
from tangram_tools.messages import msg
from tangram_tools.shapes import (
    MAX_NUMBERS,
    MAX_SHAPES,
    over_limit,
    unsupported,
)

_LONGEST = 30
"""Towards `MAX_NUMBERS`, this many characters of style or path data count as a number."""
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*|[a-zA-Z]")
_EXTENSIONS = {"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"}


class SvgTree:
    def __init__(self, document: Element) -> None:
        self.document, self._cascade = document, Cascade(document)
        self._parents = {child: parent for parent in document.iter() for child in parent}
        self._by_id = {each.get("id"): each for each in reversed(list(document.iter()))}
        self._in_place: dict[Element, ComputedStyle] = {}
        self._elements = self._shapes = self._numbers = 0

    def style(self, element: Element, parent: ComputedStyle, scope: Element) -> ComputedStyle:
        declared = self._cascade.declared(element, scope)
        texts = (text for some in declared.values() for text in some)
        self._count_numbers(sum(map(len, texts)) // _LONGEST)
        return style_from(declared, parent)

    def style_in_place(self, element: Element | None) -> ComputedStyle:
        """An element's style as inherited from its parent in the document, not through a `use`."""
        if element is not None and element not in self._in_place:
            parent = self.style_in_place(self._parents.get(element))
            self._in_place[element] = self.style(element, parent, self.document)
        return ROOT_STYLE if element is None else self._in_place[element]

    def target(self, address: str, *tags: str) -> Element | None:
        """The element that a link points to. None if it is missing or is not one of `tags`."""
        file, _, name = address.strip().partition("#")
        if file:
            raise unsupported(msg("a link to another file"))
        element = self._by_id.get(unquote(name))
        return element if element is not None and (not tags or element.tag in tags) else None

    def count_element(self, depth: int) -> None:
        self._elements += 1
        if depth > MAX_DEPTH:
            raise over_limit(MAX_DEPTH, msg("levels of nesting, counting each <use>"))
        if self._elements > MAX_ELEMENTS:
            raise over_limit(MAX_ELEMENTS, msg("elements, counting each <use>"))

    def count_shape(self, data: str) -> None:
        self._shapes += 1
        if self._shapes > MAX_SHAPES:
            raise over_limit(MAX_SHAPES, msg("shapes"))
        tokens = len(_TOKEN.findall(data[: _LONGEST * MAX_NUMBERS]))
        self._count_numbers(max(tokens, len(data) // _LONGEST))

    def _count_numbers(self, count: int) -> None:
        self._numbers += count
        if self._numbers > MAX_NUMBERS:
            raise over_limit(MAX_NUMBERS, msg("numbers in its shapes"))


def meets_conditions(element: Element) -> bool:
    """Whether a browser that is set to English would show the element."""
    extensions, languages = element.get("requiredExtensions"), element.get("systemLanguage", "en")
    if extensions is not None and not set(extensions.split() or [""]) <= _EXTENSIONS:
        return False
    return bool(re.search(r"(^|,)\s*en\b", languages, re.IGNORECASE))
