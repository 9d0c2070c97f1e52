"""The words of the rule sheet, in each language."""

from tangram_tools.printing.words import Phrase

HEADING = Phrase("How to play", "Règle du jeu")
AIM = Phrase(
    "A race for two or more players. Build figures faster than the others, and be the first to "
    "get rid of all your cards.",
    "Une course pour deux joueurs ou plus. Construisez les figures plus vite que les autres, et "
    "débarrassez-vous de vos cartes.",
)

SET_UP = Phrase("Set up", "Mise en place")
DEAL = Phrase(
    "Each player takes a set of seven pieces and 3 cards, for a game of under half an hour, or 5 "
    "cards for a long game.",
    "Chacun prend un jeu de sept pièces et 3 cartes, pour une partie de moins d’une demi-heure, "
    "ou 5 cartes pour une partie longue.",
)
LEVELS = Phrase(
    "Beginners lay their cards white side up, and see the pieces. Advanced players lay them black "
    "side up, and see only the outline.",
    "Les débutants jouent sur la face blanche, qui montre les pièces. Les joueurs confirmés "
    "jouent sur la face noire, qui ne montre que le contour.",
)
COLOURINGS = {
    "banded": Phrase(
        "Green figures are the easiest, then blue, orange, red and purple.",
        "Les figures vertes sont les plus faciles, puis viennent le bleu, l’orange, le rouge et "
        "le violet.",
    ),
    "mixed": Phrase(
        "In this deck, a figure’s colour does not tell how hard it is.",
        "Dans ce paquet, la couleur d’une figure n’indique pas sa difficulté.",
    ),
}

ROUND = Phrase("A round", "Une manche")
STEPS = (
    (
        Phrase("Roll", "Lancez le dé"),
        Phrase(
            "The youngest player rolls first. Everyone picks a figure of that colour from their "
            "own cards. On the joker, any figure will do.",
            "Le plus jeune lance en premier. Chacun choisit sur ses propres cartes une figure de "
            "la couleur sortie. Sur le joker, toutes les figures sont permises.",
        ),
    ),
    (
        Phrase("Race", "Construisez"),
        Phrase(
            "Everyone builds at once, with all seven pieces laid flat and none overlapping. The "
            "first to finish calls out. If two call together, the round does not count, and the "
            "same player rolls again.",
            "Tous construisent en même temps, avec les sept pièces à plat, sans les superposer. "
            "Le premier qui a fini l’annonce. Si deux joueurs l’annoncent ensemble, la manche est "
            "annulée et le même joueur relance le dé.",
        ),
    ),
    (
        Phrase("Right? Give the card away", "C’est juste ? Donnez la carte"),
        Phrase(
            "The white side shows a solution. If the figure is right, the caller gives that card "
            "to any other player.",
            "La face blanche montre une solution. Si la figure est juste, celui qui a annoncé "
            "donne cette carte au joueur de son choix.",
        ),
    ),
    (
        Phrase("Wrong? Take a card", "C’est faux ? Prenez une carte"),
        Phrase(
            "If a piece is misplaced, or the figure is of the wrong colour, the caller takes a "
            "card from an opponent of their choice. Right or wrong, the caller rolls next.",
            "Si une pièce est mal placée ou si la couleur n’est pas la bonne, il prend une carte "
            "à l’adversaire de son choix. Juste ou faux, c’est à lui de lancer le dé.",
        ),
    ),
)

WINNING = Phrase("Winning", "Victoire")
WIN = Phrase(
    "The first player with no cards wins at once, even if a wrong caller took their last one.",
    "Le premier joueur qui n’a plus de cartes gagne aussitôt, même si sa dernière carte lui a été "
    "prise après une annonce fausse.",
)
