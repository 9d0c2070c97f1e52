"""Help with a figure, a piece at a time, in words and as a picture."""

from dataclasses import dataclass, field

from tangram_tools.app.answers import pieces_json
from tangram_tools.errors import TangramError, option, unknown
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hints import hint_order
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.languages.hints import hint_words
from tangram_tools.languages.phrases import languages, say


@dataclass(frozen=True, kw_only=True)
class Hint:
    figure: Figure
    """Exact, and in the same units as the pieces."""
    step: int
    """From 1."""
    words: str
    lang: str
    order: Arrangement = field(repr=False)

    @property
    def steps(self) -> int:
        """The last piece is never given: it fills what is left."""
        return len(self.order) - 1

    @property
    def pieces(self) -> Arrangement:
        """Those given so far, this step's last."""
        return self.order[: self.step]

    @property
    def caption(self) -> str:
        return say(self.lang, "hint.caption", step=self.step, steps=self.steps)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.figure.name,
            "step": self.step,
            "steps": self.steps,
            "words": self.words,
            "pieces": pieces_json(self.pieces),
        }

    def picture(self, kind: str) -> bytes:
        """As "svg" or "png"."""
        from tangram_tools.drawing.hints import draw_hint

        lines = (f"{self.figure.name_in(self.lang)} · {self.caption}", self.words)
        return draw_hint(self.order, self.step, self.figure.piece_set, lines, kind)


def hints(figure: Figure, *, lang: str = "en") -> list[Hint]:
    """Every step of help, in order. Raises `TangramError` if the pieces cannot make the figure."""
    if lang not in languages():
        raise unknown("language", lang, languages())
    figure = make_exact(figure)
    order = hint_order(figure)
    return [
        Hint(
            figure=figure, step=n, words=hint_words(figure, order[:n], lang), lang=lang, order=order
        )
        for n in range(1, len(order))
    ]


def hint(figure: Figure, step: int = 1, *, lang: str = "en") -> Hint:
    """One step of help."""
    every = hints(figure, lang=lang)
    if not 1 <= step <= len(every):
        cause = f"there is no hint {step}: it has {len(every)}, and the last piece fills the rest"
        cure = f"Give {option('step')} from 1 to {len(every)}. `tangram show` draws the answer."
        raise TangramError(cause, cure, figure.place)
    return every[step - 1]
