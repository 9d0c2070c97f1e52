"""Parse SVG's XML within limits, and work out each element's style. Nothing linked is opened."""

import re
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import cssselect2
import tinycss2

from tangram_tools.errors import TangramError
from tangram_tools.importers.vector.limits import over_limit

MAX_ELEMENTS = 20_000
"""Elements in a drawing, counting each copy that `use` makes. A sheet of nine cards has 700."""
MAX_ATTRIBUTES = 20 * MAX_ELEMENTS
MAX_DEPTH = 100
MAX_ENTITY_GROWTH = 2_000_000
"""Characters that entities may add. Illustrator uses a few, for namespaces and styles."""
MAX_STYLE_CHARACTERS = 300_000
MAX_STYLE_MATCHES = 500_000
"""Selectors times elements."""
INHERITED = ("fill", "fill-rule", "fill-opacity", "stroke", "stroke-width", "color", "visibility")
_PROPERTIES = (*INHERITED, "display", "opacity", "transform")
_MAX_SELECTOR_STEPS = 3
_DATA_URL = re.compile(r"data:[^)]{100,}")


def parse(text: str) -> Element:
    """The tree of elements, without namespaces, and with styles written in as attributes."""
    if text.count("=") > MAX_ATTRIBUTES:
        raise over_limit(MAX_ATTRIBUTES, "attributes")
    root = _Parser(text).tree()
    if root.tag != "svg":
        found = root.find(".//svg")
        if found is None:
            raise TangramError("this is XML or HTML, but not SVG", "Save the figure as SVG or PNG.")
        root = found
    _apply_styles(root)
    return root


class _Parser:
    """Builds the tree, and stops at the first element or entity that passes a limit."""

    def __init__(self, text: str) -> None:
        self._text = text.strip()
        self._references = text.count("&")
        self._builder = TreeBuilder()
        self._depth = self._elements = 0

    def tree(self) -> Element:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._builder.data
        parser.EntityDeclHandler = self._entity
        try:
            parser.Parse(self._text.encode("utf-8", "replace"), True)
        except expat.ExpatError as error:
            raise TangramError(
                f"this is not valid SVG ({error})",
                "Check that the file is whole, or save it again.",
            ) from None
        return self._builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        if self._depth > MAX_DEPTH:
            raise over_limit(MAX_DEPTH, "levels of nesting")
        if self._elements > MAX_ELEMENTS:
            raise over_limit(MAX_ELEMENTS, "elements")
        named = {"href" if key.endswith(":href") else key: v for key, v in attributes.items()}
        self._builder.start(tag.rpartition(":")[2], named)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(tag.rpartition(":")[2])

    def _entity(self, _name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) * self._references > MAX_ENTITY_GROWTH:
            raise TangramError(
                "the drawing has entities that link outside it, nest, or are very long",
                "Save it as plain SVG.",
            )


def _apply_styles(root: Element) -> None:
    sheet = _DATA_URL.sub("", "\n".join(style.text or "" for style in root.iter("style")))
    inline = {element.get("style", "") for element in root.iter()}
    if len(sheet) + sum(map(len, inline)) > MAX_STYLE_CHARACTERS:
        raise over_limit(MAX_STYLE_CHARACTERS, "characters of style")
    own = {style: _declared(style) for style in inline}
    matcher = _matcher(sheet, sum(1 for _ in root.iter()))
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        blocks = [match[-1] for match in matcher.match(wrapper)] + [own[element.get("style", "")]]
        for important in (False, True):
            for block in blocks:
                element.attrib.update(block[important])


def _matcher(sheet: str, elements: int) -> Any:
    matcher, steps = cssselect2.Matcher(), 0
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        block = _declared(rule.content)
        for selector in tinycss2.serialize(rule.prelude).split(","):
            # The time to match grows steeply with each step up the tree or along it.
            if len(selector.split()) > _MAX_SELECTOR_STEPS or re.search(r"[~+]|:has", selector):
                continue
            steps += elements
            if steps > MAX_STYLE_MATCHES:
                raise over_limit(MAX_STYLE_MATCHES, "selectors times elements")
            try:
                matcher.add_selector(cssselect2.compile_selector_list(selector)[0], block)
            except (cssselect2.SelectorError, SyntaxError):
                continue  # as a browser does
    return matcher


def _declared(block: object) -> tuple[dict[str, str], dict[str, str]]:
    """The plain properties that a block of CSS sets, and the `!important` ones."""
    properties: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for item in tinycss2.parse_blocks_contents(block):
        if item.type == "declaration" and item.lower_name in _PROPERTIES:
            properties[item.important][item.lower_name] = tinycss2.serialize(item.value).strip()
    return properties
