"""For a print shop: each face alone, with bleed, as a PNG and as a page of one PDF."""

from tangram_tools.drawing.render import pdf, png
from tangram_tools.printing.order import Order

DPI = 300


def shop_files(order: Order) -> dict[str, bytes]:
    faces = {
        f"shop/card-{card.number:02}-{side}.png": order.single_face(card, side, order.shop_bleed)
        for card in order.cards
        for side in order.sides
    }
    document = pdf(list(faces.values()), order.deck.title, bleed=order.shop_bleed)
    return {"shop/faces.pdf": document} | {name: png(face, DPI) for name, face in faces.items()}
