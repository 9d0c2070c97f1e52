// Play: the play mode of play.html, for any deck of the folder, or for one figure.

/** @import { Hint, Puzzle } from "play/puzzle.js" */
/** @import { KnownSet } from "./shop.js" */
import { menu } from "play/controls.js";
import { div, html } from "play/dom.js";
import { gameScreen } from "play/game.js";
import { msg } from "play/messages.js";
import { puzzleScreen } from "play/puzzle.js";
import { faultText } from "./notices.js";
import { call, Refusal } from "./server.js";
import { deckChoice, go, remembered, shop } from "./shop.js";

/** @type {(puzzle: Puzzle, set: KnownSet) => Promise<Hint[]>} */
async function hintsFor(puzzle, set) {
  puzzle.hints ??= (await call("play/hints", { set: set.record, pieces: puzzle.pieces })).hints;
  return puzzle.hints ?? [];
}

/** A screen's title, and the menu of decks beside it.
 * @param {string} screen @param {Awaited<ReturnType<typeof deckChoice>>} choice */
export function deckHeading(screen, { choices, file }) {
  const choose = (/** @type {string} */ chosen) => {
    remembered.write("deck", chosen);
    go(screen);
  };
  const decks = menu(choices, file, choose, { id: "deck", "aria-label": msg("Deck") });
  return div(
    "heading",
    html("h1", {}, { play: msg("Play"), deck: msg("Deck"), print: msg("Print") }[screen]),
    decks,
  );
}

/** For a deck that cannot be opened: why, under the heading from which to choose another.
 * @type {(heading: HTMLElement) => (error: unknown) => HTMLElement} */
export const orWhyNot = (heading) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return div("page", html("header", {}, heading), div("panel", faultText(error.fault)));
};

/** @type {import("./main.js").Screen} */
export async function playScreen(values) {
  if (values.has("figure")) {
    const figure = await call("library/figure", { key: values.get("figure") });
    return puzzleScreen(figure, {
      set: figure.set,
      colour: shop.colours[figure.level - 1],
      hints: () => hintsFor(figure, figure.set),
      onBack: () => go("library"),
    });
  }
  const choice = await deckChoice();
  const heading = deckHeading("play", choice);
  return call("play/game", { file: choice.file }, { doing: msg("Opening the deck…") }).then(
    (game) => gameScreen(game, heading, (puzzle) => hintsFor(puzzle, game.set)),
    orWhyNot(heading),
  );
}
