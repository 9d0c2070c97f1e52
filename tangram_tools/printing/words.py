"""Every printed word, in each language. The rule sheet's are beside it, in kit/rule_words.py."""

from typing import NamedTuple


class Phrase(NamedTuple):
    en: str
    fr: str

    def say(self, lang: str, **values: object) -> str:
        text: str = getattr(self, lang)
        shown = {key: _shown(value, lang) for key, value in values.items()}
        if lang == "fr":  # French leaves a space before these signs, and never breaks it
            for sign in ":;!?%»":
                text = text.replace(f" {sign}", f"\u00a0{sign}")
            text = text.replace("« ", "«\u00a0")
        return text.format(**shown)


def _shown(value: object, lang: str) -> object:
    if not isinstance(value, float):
        return value
    return f"{round(value, 1):g}".replace(".", "," if lang == "fr" else ".")


LANGUAGES = Phrase._fields

# Cards and sheets
BEGINNER = Phrase("Beginner", "Débutant")
ADVANCED = Phrase("Advanced", "Confirmé")
COLOURS = {
    "green": Phrase("green", "vert"),
    "blue": Phrase("blue", "bleu"),
    "orange": Phrase("orange", "orange"),
    "red": Phrase("red", "rouge"),
    "purple": Phrase("purple", "violet"),
}
SIDES = {"white": Phrase("white side", "face blanche"), "black": Phrase("black side", "face noire")}
CARD = Phrase("Card {number}", "Carte {number}")
SHEET = Phrase("Sheet {number} of {count}", "Feuille {number} sur {count}")
TRUE_SIZE = Phrase("{length} mm · Print at 100%", "{length} mm · Imprimer à 100 %")
ONE_SIDE = Phrase("One-sided", "Recto seul")
TURNING = {
    "long": Phrase("Flip on the long edge", "Retourner sur le bord long"),
    "short": Phrase("Flip on the short edge", "Retourner sur le bord court"),
    "manual": Phrase("Turn by hand on the long edge", "Retourner à la main sur le bord long"),
    "fold": Phrase("Fold, glue, then cut", "Plier, coller, puis découper"),
}
FOLD_HERE = Phrase("fold here", "plier ici")
