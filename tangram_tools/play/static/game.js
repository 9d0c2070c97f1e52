// A deck's play mode: its figures to solve, and its die.

/** @import { Child } from "play/dom.js" */
/** @import { PieceSet } from "play/pieces.js" */
/** @import { Colour } from "play/pictures.js" */
/** @import { Hint, Puzzle } from "play/puzzle.js" */
import { icon, segments } from "play/controls.js";
import { dieScreen } from "play/die.js";
import { div, fill, html, memory } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, silhouette, solution } from "play/pictures.js";
import { puzzleScreen } from "play/puzzle.js";

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} digest Tells one deck from another.
 * @property {PieceSet} set
 * @property {Colour[]} colours
 * @property {string} joker Its name.
 * @property {{number: number, figures: Puzzle[]}[]} cards
 */

/** @type {(game: Game, heading: Child, hintsFor: (puzzle: Puzzle) => Promise<Hint[]>) => HTMLElement} */
export function gameScreen(game, heading, hintsFor) {
  const screen = div("game");
  const puzzles = game.cards.flatMap((card) => card.figures);
  /** @type {Set<number>} The places, in `puzzles`, of those that were made on this device. */
  const made = new Set(memory.read(`made:${game.digest}`));
  const colourOf = (/** @type {Puzzle} */ puzzle) =>
    game.colours.find((colour) => colour.id === puzzle.colour);

  /** @param {number} index */
  function solve(index) {
    const setting = {
      set: game.set,
      colour: colourOf(puzzles[index]),
      hints: () => hintsFor(puzzles[index]),
      onBack: () => choose(index),
      onNext: () => solve((index + 1) % puzzles.length),
      onMade: () => memory.write(`made:${game.digest}`, [...made.add(index)]),
    };
    fill(screen, puzzleScreen(puzzles[index], setting)).querySelector("button")?.focus();
  }

  /** @param {Puzzle} puzzle @param {number} index */
  function tile(puzzle, index) {
    const picture = made.has(index) ? solution(puzzle.pieces) : silhouette(puzzle.outline);
    const tick = html("span", { role: "img", "aria-label": msg("solved") }, icon("check"));
    const name = html("span", { class: "name" }, made.has(index) && tick, nameOf(puzzle));
    const onclick = () => solve(index);
    return html("button", { class: "tile", onclick }, cell(picture, colourOf(puzzle)), name);
  }

  /** @param {number} [last] The figure that the player comes back from. */
  function choose(last) {
    const tiles = new Map(puzzles.map((puzzle, index) => [puzzle, tile(puzzle, index)]));
    const cards = game.cards.map(({ number, figures }) => {
      const title = html("h2", {}, msg("Card {number}", { number }));
      return html("section", { class: "hand" }, title, ...figures.map((f) => tiles.get(f)));
    });
    const body = div("body", div("hands", cards));
    const modes = segments(
      msg("What to do"),
      [
        ["solve", msg("Solve")],
        ["die", msg("Die and solutions")],
      ],
      "solve",
      (mode) => fill(body, mode === "die" ? dieScreen(game) : div("hands", cards)),
    );
    fill(screen, div("page", html("header", {}, heading, modes), body));
    if (last !== undefined) tiles.get(puzzles[last])?.focus();
  }

  choose();
  return screen;
}
