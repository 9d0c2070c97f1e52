// Play: the play mode of play.html, for any deck of the folder, or for one figure.

/** @import { Hint, Puzzle } from "play/puzzle.js" */
/** @import { KnownSet } from "./shop.js" */
import { gameScreen } from "play/game.js";
import { msg } from "play/messages.js";
import { puzzleScreen } from "play/puzzle.js";
import { deckChoice, deckHeading, orWhyNot } from "./deck-menu.js";
import { call } from "./server.js";
import { go, shop } from "./shop.js";

/** @type {(puzzle: Puzzle, set: KnownSet) => Promise<Hint[]>} */
async function hintsFor(puzzle, set) {
  puzzle.hints ??= (await call("play/hints", { set: set.record, pieces: puzzle.pieces })).hints;
  return puzzle.hints ?? [];
}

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
  const choice = await deckChoice(values);
  const heading = deckHeading("play", choice);
  return call("play/game", { file: choice.file }, { doing: msg("Opening the deck…") }).then(
    (game) => gameScreen(game, heading, (puzzle) => hintsFor(puzzle, game.set)),
    orWhyNot(heading),
  );
}
