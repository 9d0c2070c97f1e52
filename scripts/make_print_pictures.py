"""Draws the pictures of the README and the printing docs.

Run it after the standard deck or the cards' look has changed:

    python scripts/make_print_pictures.py [DECK]
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageDraw, ImageOps

from tangram_tools.app.decks import read_deck
from tangram_tools.app.printing import BookOptions, print_deck, write_book
from tangram_tools.drawing.render import png
from tangram_tools.game.deck import Deck
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tangram_tools.printing.sheets.calibration import Calibration

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs/images"
OVERSAMPLE = 3
"""Pictures are drawn this much too large and then reduced, which keeps thin lines thin."""
GAP = 16 * OVERSAMPLE
LIVELY = ("animals", "birds", "people", "sea life")


def rendered(pdf: Path, dpi: int) -> list[Image.Image]:
    """The pages that are not blank."""
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        pages = [page.render(scale=OVERSAMPLE * dpi / 72).to_pil() for page in document]
    return [page.convert("RGB") for page in pages if page.convert("L").getextrema()[0] < 255]


def printed(deck: Deck, name: str, dpi: int, **options: object) -> list[Image.Image]:
    with TemporaryDirectory() as folder:
        print_deck(deck, folder, PrintOptions(**options))
        return rendered(Path(folder, name), dpi)


def card_faces(deck: Deck, dpi: int, **options: object) -> list[Image.Image]:
    """Both sides of the card that has most living things, as those make the best picture."""
    card = max(deck.cards, key=lambda card: sum(c.figure.theme in LIVELY for c in card.cells))
    order = make_order(deck, PrintOptions(**options))
    pictures = (png(order.single_face(card, side), OVERSAMPLE * dpi) for side in Side)
    return [Image.open(io.BytesIO(picture)) for picture in pictures]


def save(name: str, pages: list[Image.Image], corner: int = 0) -> None:
    """Side by side on a clear ground."""
    width = sum(page.width + GAP for page in pages) - GAP
    picture = Image.new("RGBA", (width, max(page.height for page in pages)))
    left, radius = 0, corner * OVERSAMPLE
    for page in pages:
        edge = (0, 0, page.width - 1, page.height - 1)
        shape = Image.new("L", page.size)
        ImageDraw.Draw(shape).rounded_rectangle(edge, radius, fill=255)
        ImageDraw.Draw(page).rounded_rectangle(edge, radius, outline="#9A9AA4", width=OVERSAMPLE)
        picture.paste(page, (left, picture.height - page.height), shape)
        left += page.width + GAP
    picture.reduce(OVERSAMPLE).save(IMAGES / name, optimize=True)


def calibration_sheet() -> list[Image.Image]:
    """The middle of each side, and both against the light from a printer that drifts."""
    dpi, pixels_per_mm = 127, 5 * OVERSAMPLE
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheet.pdf")
        path.write_bytes(Calibration.of("a4", "long", landscape=False, lang="en").pdf(0j, ""))
        front, back = rendered(path, dpi)
    drifted = back.rotate(0, translate=(-3 * pixels_per_mm, 2 * pixels_per_mm), fillcolor="white")
    lit = Image.blend(drifted, ImageOps.mirror(front), 0.3)
    middle = tuple(mm * pixels_per_mm for mm in (65, 108, 145, 188))
    return [side.crop(middle) for side in (front, back, lit)]


def main(deck: Deck) -> None:
    save("card.png", card_faces(deck, 170), corner=24)
    looks = [{"style": "kids"}, {"ink": "saver"}, {"style": "classic"}, {"style": "light"}]
    faces = [card_faces(deck, 90, **look) for look in looks]
    save("print-styles.png", [sides[n % 2] for n, sides in enumerate(faces)], corner=12)

    game = printed(deck, "game.pdf", 45, kit=True)
    rules = len(printed(deck, "cards.pdf", 5))
    save("print-sheets.png", game[:2])
    save("print-kit.png", [game[rules], game[-3], game[-2], game[rules + 1]])
    some = [card.number for card in deck.cards[:4]]
    save("print-fold.png", printed(deck, "cards.pdf", 45, duplex="fold", cards=some)[:1])
    booklet = printed(deck, "booklet.pdf", 40, booklet=True, cards=some)
    save("print-worksheets.png", [booklet[page] for page in (0, 3, -2, -1)])
    with TemporaryDirectory() as folder:
        write_book(deck, path := Path(folder, "book.pdf"), BookOptions(paper="6x9in"))
        book = rendered(path, 52)
    save("print-book.png", [book[page] for page in (0, 11, -12, -4)])
    save("print-calibration.png", calibration_sheet())


if __name__ == "__main__":
    main(read_deck(*sys.argv[1:2]))
