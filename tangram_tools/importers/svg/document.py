"""Parse SVG's XML within limits. Nothing linked is opened, and nothing is run."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tangram_tools.errors import TangramError
from tangram_tools.messages import msg
from tangram_tools.shapes import over_limit, unsupported

MAX_ELEMENTS = 20_000
"""The most elements in a drawing, counting copies made by `use`. A sheet of nine cards has 700."""
MAX_ATTRIBUTES = 20 * MAX_ELEMENTS
MAX_DEPTH = 100
MAX_ENTITY_GROWTH = 2_000_000
"""The most characters that entities may add. Illustrator uses a few, for namespaces and styles."""
_SVG, _HTML = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml"
_ANIMATIONS = ("animate", "set", "animateTransform", "animateMotion")
_ON_AN_EVENT = re.compile("click|mouse|focus|key|indefinite")


def parse(text: str) -> tuple[Element, Element]:
    """Return the document's root and its first <svg>. Non-SVG tags get a prefix, as in
    "html:div"."""
    if text.count("=") > MAX_ATTRIBUTES:
        raise over_limit(MAX_ATTRIBUTES, msg("attributes"))
    document = _XmlParser(text).tree()
    drawing = next(document.iter("svg"), None)
    if drawing is None:
        raise TangramError(
            msg("this is XML or HTML, but not SVG; it may be another program's file"),
            msg("Export the figure as SVG, PDF or PNG."),
        )
    for element in document.iter():
        _refuse_dynamic(element)
    return document, drawing


def _refuse_dynamic(element: Element) -> None:
    tag = element.tag.removeprefix("html:")
    has_script = tag == "script" and ((element.text or "").strip() or "href" in element.attrib)
    if has_script or "onload" in element.attrib:
        raise unsupported(msg("a script"))
    if tag in _ANIMATIONS and not _ON_AN_EVENT.search(element.get("begin", "")):
        raise unsupported(msg("an animation (<{tag}>)", tag=tag))
    if tag == "link" and "stylesheet" in element.get("rel", ""):
        refuse_linked_sheet(element.get("href", ""))


def refuse_linked_sheet(address: str) -> None:
    if "font" not in address.lower():
        raise unsupported(msg("a style sheet in another file"))


class _XmlParser:
    """Builds the tree, and stops at the first element or entity that passes a limit."""

    def __init__(self, text: str) -> None:
        self._text = text.strip()
        self._references = text.count("&")
        self._builder = TreeBuilder()
        self._elements = self._attributes = 0
        self._namespaces = [{"": _SVG}]
        """Each open element's namespaces, by prefix. SVG is the default, because drawings pasted
        from web pages often declare none."""

    def tree(self) -> Element:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._builder.data
        parser.EntityDeclHandler = self._entity
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(self._text.encode("utf-8", "replace"), True)
        except expat.ExpatError as error:
            raise TangramError(
                msg("this is not valid SVG: see line {line}", line=error.lineno),
                msg("Check that the file is whole, or save it again."),
            ) from None
        return self._builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if len(self._namespaces) > MAX_DEPTH:
            raise over_limit(MAX_DEPTH, msg("levels of nesting"))
        if self._elements > MAX_ELEMENTS:
            raise over_limit(MAX_ELEMENTS, msg("elements"))
        self._attributes += len(attributes)
        if self._attributes > MAX_ATTRIBUTES:
            raise over_limit(MAX_ATTRIBUTES, msg("attributes"))
        declared = {key[6:]: uri for key, uri in attributes.items() if key.startswith("xmlns")}
        own = {"": _SVG, **declared} if tag == "svg" else declared
        self._namespaces.append(self._namespaces[-1] | own)
        for key in [key for key in attributes if key.endswith(":href")]:
            attributes.setdefault("href", attributes[key])
        self._builder.start(self._named(tag), attributes)

    def _end(self, tag: str) -> None:
        self._builder.end(self._named(tag))
        self._namespaces.pop()

    def _named(self, tag: str) -> str:
        prefix, _, name = tag.rpartition(":")
        namespace = self._namespaces[-1].get(prefix)
        return name if namespace == _SVG else f"{'html' if namespace == _HTML else 'other'}:{name}"

    def _instruction(self, target: str, data: str) -> None:
        if target == "xml-stylesheet":
            refuse_linked_sheet(data)

    def _entity(self, _name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) * self._references > MAX_ENTITY_GROWTH:
            raise TangramError(
                msg("the drawing has entities that link outside it, nest, or are very long"),
                msg("Save it as plain SVG."),
            )
