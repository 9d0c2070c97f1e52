"""Pages of a PDF, which share one copy of each letter, symbol and picture."""

import base64
import io
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import pydyf

from tangram_tools.drawing.canvas import Page
from tangram_tools.drawing.pdf import operators
from tangram_tools.drawing.pdf.findable import FindableText
from tangram_tools.drawing.pdf.operators import numbers
from tangram_tools.notation.lengths import Size

_HREF = "{http://www.w3.org/1999/xlink}href"
_ROUND_JOINS = "1 j"
_ANYWHERE = "[-9999 -9999 9999 9999]"
"""A box round any stamp, in its own units."""


class Document:
    def __init__(self) -> None:
        self.file = pydyf.PDF()
        self._stamps = pydyf.Dictionary()
        self._text = FindableText()
        self._resources = pydyf.Dictionary({"XObject": self._stamps})
        self.file.add_object(self._resources)

    def add_page(self, page: Page, points: Size) -> Any:
        """The drawing, stretched to this size. Returns the page's dictionary."""
        definitions, *elements = fromstring(page.svg)
        for element in definitions:
            if (key := element.attrib["id"]) not in self._stamps:
                self._stamps[key] = self._picture(element) or self._stamp(element.attrib["d"])
        across, down = points.width / page.size.width, points.height / page.size.height
        steps = [f"{numbers(across, 0, 0, -down, 0, points.height)} cm {_ROUND_JOINS}"]
        steps += (step for element in elements for step in self._steps(element))
        entries = {
            "Type": "/Page",
            "Parent": self.file.pages.reference,
            "MediaBox": f"[0 0 {numbers(*points)}]",
            "Resources": self._resources.reference,
            "Contents": self._stream("\n".join(steps).encode()),
        }
        self.file.add_page(added := pydyf.Dictionary(entries))
        return added

    def to_bytes(self) -> bytes:
        self._resources["Font"] = fonts = pydyf.Dictionary()
        for name, font in self._text.fonts(self._stream).items():
            self.file.add_object(font)
            fonts[name] = font.reference
        stream = io.BytesIO()
        self.file.write(stream)
        return stream.getvalue()

    def _steps(self, element: Element) -> Iterator[str]:
        given = element.attrib
        match element.tag.rpartition("}")[2]:
            case "g":
                yield "q"
                yield from operators.matrices(given.get("transform", ""))
                if "fill" in given:
                    yield f"{operators.rgb(given['fill'])} rg"
                if "data-width" in given:
                    yield self._text.line(given["aria-label"], float(given["data-width"]))
                for child in element:
                    yield from self._steps(child)
                yield "Q"
            case "use":
                x, y, key = given.get("x", 0), given.get("y", 0), given[_HREF][1:]
                yield f"q 1 0 0 1 {x} {y} cm /{key} Do Q"
            case "circle":
                outline = operators.circle(*(float(given[key]) for key in ("cx", "cy", "r")))
                yield operators.painted(outline, given)
            case _:
                yield operators.painted(operators.path(given["d"]), given)

    def _stream(self, data: bytes, **entries: object) -> bytes:
        """Returns a reference to it."""
        # pydyf's own compression is slower, and saves only 1%.
        stream = pydyf.Stream([zlib.compress(data)], {**entries, "Filter": "/FlateDecode"})
        self.file.add_object(stream)
        return bytes(stream.reference)

    def _form(self, steps: str, **resources: object) -> bytes:
        return self._stream(
            steps.encode(), Subtype="/Form", BBox=_ANYWHERE, Resources=pydyf.Dictionary(resources)
        )

    def _stamp(self, path: str) -> bytes:
        """It is filled in the colour of the group that it is drawn in."""
        return self._form(f"{operators.path(path)} f")

    def _picture(self, element: Element) -> bytes | None:
        if _HREF not in element.attrib:
            return None
        from PIL import Image

        picture = Image.open(io.BytesIO(base64.b64decode(element.attrib[_HREF].partition(",")[2])))
        width, height = picture.size
        shape = {"Subtype": "/Image", "Width": width, "Height": height, "BitsPerComponent": 8}
        mask = self._stream(picture.getchannel("A").tobytes(), ColorSpace="/DeviceGray", **shape)
        pixels = picture.convert("RGB").tobytes()
        image = self._stream(pixels, ColorSpace="/DeviceRGB", SMask=mask, **shape)
        steps = f"{width} 0 0 -{height} 0 {height} cm /Image Do"
        return self._form(steps, XObject=pydyf.Dictionary({"Image": image}))
