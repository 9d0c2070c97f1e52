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

# The kit
CARDS = Phrase("Cards", "Cartes")
GLUE = Phrase("glue", "colle")
DIE = Phrase("The die", "Le dé")
DIE_STEPS = Phrase(
    "Cut along the solid line. Fold along the dashed lines, with the colours outside, and glue "
    "each tab inside the cube. Its edge is {size} mm.",
    "Découpez le long du trait plein. Pliez sur les pointillés, les couleurs à l’extérieur, et "
    "collez chaque languette dans le cube. Son arête mesure {size} mm.",
)
DIE_KEY = Phrase("Or roll an ordinary die", "Ou lancez un dé ordinaire")
JOKER = Phrase("joker", "joker")
PIECES = Phrase("The pieces", "Les pièces")
PIECES_STEPS = Phrase(
    "One set for each player. Glue the page to thick card, then cut along every line. "
    "Each square is {size} mm wide.",
    "Un jeu par joueur. Collez la page sur du carton épais, puis découpez le long de chaque "
    "trait. Chaque carré mesure {size} mm de côté.",
)
SOLUTIONS = Phrase("Solutions", "Solutions")
SOLUTIONS_NOTE = Phrase(
    "One way to make each figure. Any other way that fills the same outline is right too.",
    "Une façon de construire chaque figure. Toute autre façon de remplir le contour est bonne.",
)
BOX = Phrase("The box", "La boîte")
BOX_STEPS = Phrase(
    "Cut along the solid line and fold along the dashed ones, print outside. Glue the long tab "
    "inside the front, then tuck in both ends. Size: {width} × {height} × {depth} mm.",
    "Découpez le trait plein et pliez les pointillés, l’impression dehors. Collez la longue "
    "languette sous la face avant, puis rentrez les rabats. Taille : {width} × {height} × "
    "{depth} mm.",
)
TAGLINE = Phrase("The seven-piece race", "La course aux sept pièces")
CONTENTS = Phrase("Cards: {cards} · Figures: {figures}", "Cartes : {cards} · Figures : {figures}")
BLURB = Phrase(
    "Roll a colour, pick a figure, and build it before anyone else. "
    "The first player with no cards left wins.",
    "Lancez le dé, choisissez une figure et construisez-la avant tout le monde. "
    "Qui n’a plus de cartes a gagné.",
)
CREDIT = Phrase(
    "Played by the rules of PRESTO TANGRAM, a game by Régis Perriot. These cards were made with "
    "tangram-tools, which is not affiliated with him or with the game’s publisher.",
    "Se joue selon les règles de PRESTO TANGRAM, un jeu de Régis Perriot. Ces cartes ont été "
    "créées avec tangram-tools, sans lien avec l’auteur ni avec l’éditeur du jeu.",
)

# Other outputs
WORKSHEET_STEPS = Phrase(
    "Card {number} · Cover the shape with the seven pieces of the {size} mm square.",
    "Carte {number} · Recouvre la forme avec les sept pièces du carré de {size} mm.",
)
PUPIL = Phrase("Name:", "Prénom :")
PREVIEW_HINT = Phrase("Click a card to turn it over.", "Cliquez sur une carte pour la retourner.")
FLIP_ALL = Phrase("Turn all over", "Tout retourner")

# Calibration
CALIBRATION = Phrase("Printer calibration", "Réglage de l’imprimante")
CALIBRATION_FRONT = Phrase(
    "Print on both sides of plain paper. Then hold the sheet to the light, with the other side "
    "towards you.",
    "Imprimez en recto verso sur du papier ordinaire. Tenez ensuite la feuille devant la "
    "lumière, l’autre face vers vous.",
)
CALIBRATION_BACK = Phrase(
    "Hold this side towards you, against the light. Read X and Y where the cross on the other "
    "side shows through the scales, and save them with this command:",
    "Tenez cette face vers vous, à contre-jour. Lisez X et Y là où la croix de l’autre face "
    "coupe les graduations, et enregistrez-les avec cette commande :",
)
CALIBRATION_DONE = Phrase(
    "This side is already moved by {offset}. If the cross meets both long marks, that is right.",
    "Cette face est déjà décalée de {offset}. Si la croix touche les deux grands traits, "
    "c’est réglé.",
)
