// A deck's play mode: which of its screens is shown. The page's address says so, so that a reload
// or a change of language comes back to it, and the browser's Back leads to the list of figures.

/** @import { Child } from "play/dom.js" */
/** @import { PieceSet } from "play/pieces.js" */
/** @import { Colour } from "play/pictures.js" */
/** @import { Puzzle } from "play/puzzle.js" */
import { choosingScreen } from "play/choosing.js";
import { segments } from "play/controls.js";
import { dieScreen } from "play/die.js";
import { div, fill, html } from "play/dom.js";
import { msg } from "play/messages.js";
import { fingerprint, players, SavedAttempt } from "play/progress.js";
import { puzzleScreen } from "play/puzzle.js";

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {PieceSet} set
 * @property {Colour[]} colours
 * @property {string} joker The joker's name, in the page's language.
 * @property {{number: number, figures: (Puzzle & {score: number})[]}[]} cards
 */
/** @typedef {{id: string, puzzle: Puzzle, colour?: Colour, progress: SavedAttempt}} Step One figure on a player's way through a deck. */

/**
 * @param {Game} game
 * @param {Child} heading
 * @param {URLSearchParams} values The URL's parameters: `player`, `puzzle`, `view` and `rolls`.
 * @param {(puzzle: Puzzle) => Promise<number[]>} hintOrder
 */
export function gameScreen(game, heading, values, hintOrder) {
  const screen = div("game");
  const figures = game.cards.flatMap((card) => card.figures).sort((a, b) => a.score - b.score);
  const puzzles = new Map(figures.map((puzzle) => [fingerprint(puzzle, game.set), puzzle]));

  /** Change the address. An empty value is left out.
   * @param {Record<string, string>} changes @param {boolean} [isNewEntry] Adds a history entry. */
  function note(changes, isNewEntry = false) {
    for (const [key, value] of Object.entries(changes)) {
      if (value) values.set(key, value);
      else values.delete(key);
    }
    const address = `${location.hash.split("?")[0] || "#"}?${values}`;
    if (isNewEntry) history.pushState({ fromList: true }, "", address);
    else history.replaceState(history.state, "", address);
  }

  /** @type {typeof note} */
  function go(changes, isNewEntry) {
    note(changes, isNewEntry);
    show();
  }

  const toList = () => (history.state?.fromList ? history.back() : go({ puzzle: "", view: "" }));

  function show() {
    const player = values.get("player") ?? players.last();
    // Keep the player in the address, even the guest, since another tab may choose another.
    values.set("player", player);
    note({});
    /** @type {Step[]} */
    const steps = [...puzzles].map(([id, puzzle]) => ({
      id,
      puzzle,
      colour: game.colours.find((colour) => colour.id === puzzle.colour),
      progress: new SavedAttempt(player, puzzle, game.set),
    }));
    const step = steps.find(({ id }) => id === values.get("puzzle"));
    if (step) return solve(step, steps, player);

    const view = values.get("view") === "die" ? "die" : "solve";
    const modes = segments(
      msg("What to do"),
      [
        ["solve", msg("Solve")],
        ["die", msg("Die and solutions")],
      ],
      view,
      (mode) => (mode === "die" ? go({ view: mode }, true) : toList()),
    );
    const body = view === "die" ? roll() : choose(steps, player);
    fill(screen, div("page", html("header", {}, heading, modes), body));
  }

  function roll() {
    const rolls = values.get("rolls")?.split(" ") ?? [];
    return dieScreen(game, rolls, (latest) => note({ rolls: latest.join(" ") }));
  }

  /** @param {Step[]} steps @param {string} player */
  function choose(steps, player) {
    const [last] = [...steps].sort((a, b) => b.progress.attempt.opened - a.progress.attempt.opened);
    return choosingScreen(steps, player, {
      current: last.progress.attempt.solved ? nextUnsolved(steps, last) : last,
      onOpen: ({ id }) => go({ puzzle: id }, true),
      onPlayers() {
        values.delete("player");
        show();
      },
    });
  }

  /** @param {Step} step @param {Step[]} steps @param {string} player */
  function solve(step, steps, player) {
    const next = nextUnsolved(steps, step);
    const setting = {
      set: game.set,
      colour: step.colour,
      player,
      hintOrder: () => hintOrder(step.puzzle),
      onBack: toList,
      onNext: next && (() => go({ puzzle: next.id })),
    };
    fill(screen, puzzleScreen(step.puzzle, setting)).querySelector("button")?.focus();
  }

  show();
  return screen;
}

/** The next unsolved figure. After the hardest, it wraps round to any that were skipped.
 * @type {(steps: Step[], after: Step) => Step | undefined} */
function nextUnsolved(steps, after) {
  const index = steps.indexOf(after);
  const round = [...steps.slice(index + 1), ...steps.slice(0, index)];
  return round.find(({ progress }) => !progress.attempt.solved);
}
