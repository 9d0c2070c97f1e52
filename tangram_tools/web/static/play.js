// The Play screen: the same game as play.html, for any deck in the folder or for one figure.

/** @import { Puzzle } from "play/puzzle.js" */
import { gameScreen } from "play/game.js";
import { msg } from "play/messages.js";
import { players } from "play/progress.js";
import { puzzleScreen } from "play/puzzle.js";
import { deckChoice, deckHeading, orWhyNot } from "./deck-menu.js";
import { call } from "./server.js";
import { go, workshop } from "./workshop.js";

/** The order in which hints reveal the pieces, fetched once. `set` is the piece set's record.
 * @type {(puzzle: Puzzle, set: unknown) => Promise<number[]>} */
async function hintOrder(puzzle, set) {
  puzzle.hintOrder ??= (await call("play/hints", { set, pieces: puzzle.pieces })).order;
  return puzzle.hintOrder ?? [];
}

/** @type {import("./main.js").Screen} */
export async function playScreen(values) {
  if (values.has("figure")) {
    const figure = await call("library/figure", { key: values.get("figure") });
    return puzzleScreen(figure, {
      set: figure.set,
      colour: workshop.colours[figure.level - 1],
      player: players.last(),
      hintOrder: () => hintOrder(figure, figure.set.record),
      onBack: () => go("library"),
    });
  }
  const choice = await deckChoice(values);
  const heading = deckHeading("play", choice);
  return call("play/game", { file: choice.file }, { doing: msg("Opening the deck…") }).then(
    (game) => gameScreen(game, heading, values, (puzzle) => hintOrder(puzzle, game.record)),
    orWhyNot(heading),
  );
}
