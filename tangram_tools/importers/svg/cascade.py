"""Which declarations apply to each element, from attributes, style sheets and `style`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from tangram_tools.importers.svg.document import MAX_DEPTH, refuse_linked_sheet
from tangram_tools.importers.svg.properties import PROPERTIES, Declared
from tangram_tools.importers.svg.transforms import attribute_as_css
from tangram_tools.importers.svg.values import NUMBER, Tokens
from tangram_tools.messages import Message, msg, quoted
from tangram_tools.shapes import over_limit, unsupported

MAX_STYLE_CHARACTERS = 300_000
MAX_STYLE_MATCHES = 5_000_000
"""The limit on the estimated work of matching selectors: selectors × elements × the elements that
each step of a selector may visit."""
_DATA_URL = re.compile(r"data:[^)]{100,}")
_ROOT = "is-document-root"
"""An attribute used in place of :root, which cssselect2 would also match in each `use`."""
_SETS = {
    "font": ["font-size"],
    "background": ["background-color"],
    "animation": ["animation-name"],
    "offset": ["offset-path"],
    "mask-image": ["mask"],
    "marker": ["marker-start", "marker-mid", "marker-end"],
}
"""For each shorthand or alias, the properties that it sets among those that we read."""
_MEDIA = {
    **dict.fromkeys(("", "all", "screen", "(color)", "(prefers-color-scheme:light)"), True),
    **dict.fromkeys(("print", "speech", "tv", "(prefers-color-scheme:dark)"), False),
    "(prefers-reduced-motion:no-preference)": True,
    "(prefers-reduced-motion:reduce)": False,
    "(forced-colors:active)": False,
}
"""Whether each media query holds in a desktop browser. Queries on window size are left unknown."""
_INERT_RULES = ("font-face", "keyframes", "charset", "page", "namespace", "counter-style")


class _Declaration(NamedTuple):
    name: str
    text: str
    is_important: bool


class _CssRule(NamedTuple):
    selectors: Tokens
    declarations: list[_Declaration]
    unsupported: Message | None
    """Any condition on the rule that we cannot evaluate, such as some media queries."""


class Cascade:
    def __init__(self, document: Element) -> None:
        sheets = [each for each in document.iter() if each.tag in ("style", "html:style")]
        texts = [_DATA_URL.sub("", "".join(sheet.itertext())) for sheet in sheets]
        inline = {element.get("style", "") for element in document.iter()}
        if sum(map(len, [*texts, *inline])) > MAX_STYLE_CHARACTERS:
            raise over_limit(MAX_STYLE_CHARACTERS, msg("characters of style"))
        rules: list[_CssRule] = []
        for sheet, text in zip(sheets, texts, strict=True):
            if sheet.get("type", "").lower() in ("", "text/css"):
                items = tinycss2.parse_stylesheet(text)
                rules += _under_media(sheet.get("media", ""), items, condition=None, depth=0)
        document.set(_ROOT, "")
        self._matcher = _matcher(rules, document)
        self._inline = {text: _declared(tinycss2.parse_blocks_contents(text)) for text in inline}
        self._scopes: dict[Element, dict[Element, Any]] = {}

    def declared(self, element: Element, scope: Element) -> Declared:
        """An element's declarations. Selectors match within `scope`: the document or a `use`'s
        target."""
        if scope not in self._scopes:
            wrappers = cssselect2.ElementWrapper.from_xml_root(scope).iter_subtree()
            self._scopes[scope] = {wrapper.etree_element: wrapper for wrapper in wrappers}
        matches = self._matcher.match(self._scopes[scope][element])
        rules = [rule for *_, pseudo_element, rule in matches if not pseudo_element]
        if feature := next((rule.unsupported for rule in rules if rule.unsupported), None):
            raise unsupported(feature)
        weakest_first = [
            *_attributes(element),
            *(each for rule in rules for each in rule.declarations),
            *self._inline[element.get("style", "")],
        ]
        declared: dict[str, list[str]] = {}
        for name, text, _ in sorted(weakest_first, key=lambda each: each.is_important):
            declared.setdefault(name, []).insert(0, text)
        return declared


def _attributes(element: Element) -> Iterator[_Declaration]:
    for name, text in element.attrib.items():
        if name in PROPERTIES and PROPERTIES[name].is_attribute:
            if name == "transform":
                text = attribute_as_css(text)
            elif name == "transform-origin":
                text = re.sub(rf"(?<!\S){NUMBER}(?!\S)", r"\g<0>px", text)
            yield _Declaration(name, text, False)


def _declared(items: Tokens) -> list[_Declaration]:
    declared = []
    for item in items:
        if item.type == "declaration":
            name = item.name if item.name[:2] == "--" else item.lower_name.removeprefix("-webkit-")
            text = tinycss2.serialize(item.value).strip()
            if name in ("width", "height") and re.fullmatch(NUMBER, text) and float(text):
                continue  # unlike the other lengths of a shape, these need a unit in CSS
            names = (n for n in _SETS.get(name, [name]) if n in PROPERTIES or n[:2] == "--")
            declared += [_Declaration(each, text, item.important) for each in names]
    return declared


def _rules(items: Tokens, condition: Message | None, depth: int) -> Iterator[_CssRule]:
    if depth > MAX_DEPTH:
        raise over_limit(MAX_DEPTH, msg("levels of nesting"))
    for item in items:
        if item.type not in ("qualified-rule", "at-rule"):
            continue
        prelude, content = tinycss2.serialize(item.prelude), item.content or []
        name = getattr(item, "lower_at_keyword", "").removeprefix("-webkit-")
        if not name:
            inside = tinycss2.parse_blocks_contents(content)
            if any(each.type.endswith("rule") for each in inside):
                raise unsupported(msg("CSS rules inside other rules"))
            if declared := _declared(inside):
                yield _CssRule(item.prelude, declared, condition)
        elif name == "import":
            refuse_linked_sheet(prelude)
        elif name == "property":
            raise unsupported(msg("the CSS rule @{name}", name=name))
        elif name == "media":
            yield from _under_media(
                prelude, tinycss2.parse_rule_list(content), condition, depth + 1
            )
        elif name not in _INERT_RULES:
            rule = msg("the CSS rule @{name}", name=name)
            yield from _rules(tinycss2.parse_rule_list(content), rule, depth + 1)


def _under_media(
    queries: str, items: Tokens, condition: Message | None, depth: int
) -> list[_CssRule]:
    answers = set(map(_holds, queries.lower().split(",")))
    if answers == {False}:
        return []
    if True not in answers and not condition:
        condition = msg("the condition @media {query}", query=quoted(queries.strip()))
    return list(_rules(items, condition, depth))


def _holds(query: str) -> bool | None:
    query = query.strip().removeprefix("only ")
    parts = re.split(r"\band\b", query.removeprefix("not "))
    answers = {_MEDIA.get("".join(part.split())) for part in parts}
    if False not in answers and None in answers:
        return None
    return (False not in answers) != query.startswith("not ")


def _matcher(rules: list[_CssRule], document: Element) -> Any:
    matcher, steps = cssselect2.Matcher(), 0
    elements, siblings = len(list(document.iter())), max(map(len, document.iter()))
    depth = _depth(document)
    for rule in rules:
        for selector in _selectors(rule):
            text = re.sub(r"\s*([>+~,])\s*", r"\1", selector)
            along = len(re.findall("~|:nth|-of-type", text))
            steps += (
                elements ** (1 + text.count(":has")) * depth ** text.count(" ") * siblings**along
            )
            if steps > MAX_STYLE_MATCHES:
                raise over_limit(MAX_STYLE_MATCHES, msg("steps to match its CSS selectors"))
            try:
                [test] = cssselect2.compile_selector_list(selector.replace(":root", f"[{_ROOT}]"))
                matcher.add_selector(test, rule)
            except (cssselect2.SelectorError, SyntaxError, NotImplementedError):
                raise unsupported(
                    msg("the CSS selector {selector}", selector=quoted(selector))
                ) from None
    return matcher


def _selectors(rule: _CssRule) -> list[str]:
    texts = [""]
    for token in rule.selectors:
        if token == ",":
            texts.append("")
        elif token.type != "comment":
            texts[-1] += token.serialize()
    return [text.strip() for text in texts if "::" not in text]


def _depth(element: Element) -> int:
    return 1 + max(map(_depth, element), default=0)
