// One figure to solve on the screen, with hints in steps.

/** @import { Point } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
/** @import { Colour } from "play/pictures.js" */
import { Board } from "play/board.js";
import { button, icon, levelDots, tool } from "play/controls.js";
import { div, fill, html, svg } from "play/dom.js";
import { isAt, isMade, isWithin } from "play/filling.js";
import { handle } from "play/hands.js";
import { msg, nameOf, plural } from "play/messages.js";
import { pathOf, symbol, tinted } from "play/pictures.js";
import { cornersOf, shelved, shifted } from "play/pieces.js";
import { boxOf, middleOf, minus, sizeOf } from "play/plane.js";

/** @typedef {{piece: number, words: string}} Hint It gives away one of the solution's pieces. */
/** @typedef {Shape & {names: Record<string, string>, level: number, colour?: string, hints?: Hint[]}} Puzzle */
/**
 * @typedef {object} Setting
 * @property {PieceSet} set
 * @property {Colour} [colour]
 * @property {() => Promise<Hint[]>} hints
 * @property {() => void} onBack
 * @property {() => void} [onNext]
 * @property {() => void} [onMade]
 */

/** Units between the figure and the waiting pieces, and round them both. */
const [GAP, MARGIN] = [0.6, 0.3];
/** The widths, in units, at which the waiting pieces are tried in rows. */
const SHELF_WIDTHS = [3, 3.6, 4.4, 5.2, 6, 7, 8.5];

/** The pieces, below the figure or beside it: wherever all can be shown largest.
 * @type {(puzzle: Puzzle, set: PieceSet, room: Point) => Piece[]} */
function waiting(puzzle, set, room) {
  const figure = boxOf(puzzle.outline.flat(), GAP);
  const [x, y] = middleOf(figure);
  const layouts = SHELF_WIDTHS.flatMap((width) => {
    const pieces = shelved(set, width);
    const box = boxOf(cornersOf(pieces));
    const below = minus([x, figure.bottom], [0, box.top]);
    const beside = minus([figure.right, y], [box.left, middleOf(box)[1]]);
    return [below, beside].map((shift) => pieces.map((piece) => shifted(piece, shift)));
  });
  const scale = (/** @type {Piece[]} */ pieces) => {
    const [across, up] = sizeOf(boxOf(cornersOf([...pieces, ...puzzle.pieces]), MARGIN));
    return Math.min(room[0] / across, room[1] / up);
  };
  return layouts.reduce((best, pieces) => (scale(pieces) > scale(best) ? pieces : best));
}

/** @type {(puzzle: Puzzle, setting: Setting) => HTMLElement} */
export function puzzleScreen(puzzle, { set, colour, hints, onBack, onNext, onMade }) {
  const board = new Board(set, moved, puzzle);
  const status = html("p", { class: "status", role: "status" });
  const hint = tool(msg("Hint"), "hint", giveHint, { id: "hint" });
  /** @type {Piece[]} */
  let hinted = [];
  let untouched = true;

  const isTaken = (/** @type {Piece} */ place) => board.pieces.some((piece) => isAt(piece, place));

  function arrange() {
    const { width, height } = board.element.getBoundingClientRect();
    if (untouched) board.lay(waiting(puzzle, set, [width, height]));
    board.frame(boxOf(cornersOf([...board.pieces, ...puzzle.pieces]), MARGIN));
  }

  /** @param {string} words */
  function show(words) {
    const made = isMade(board.pieces, puzzle);
    const places = (made ? [] : hinted.filter((place) => !isTaken(place))).map((place) =>
      svg("path", { class: "hinted", d: pathOf([place.points]), fill: set.colours[place.kind] }),
    );
    fill(board.over, places);
    hint.disabled = made;
    screen.classList.toggle("made", made);
    if (!made) return fill(status, words);
    board.select(-1);
    onMade?.();
    const next = onNext && button(msg("Next"), "next", onNext, { class: "main", id: "next" });
    return fill(status, icon("check"), html("strong", {}, msg("You made it!")), next);
  }

  function moved() {
    untouched = false;
    if (!board.showsAll()) arrange();
    const count = board.pieces.filter((piece) => isWithin(piece, puzzle)).length;
    show(
      plural(
        "{count} of {total} pieces fits inside.",
        "{count} of {total} pieces fit inside.",
        count,
        { total: board.pieces.length },
      ),
    );
  }

  async function giveHint() {
    const isNews = (/** @type {Piece} */ place) => !hinted.includes(place) && !isTaken(place);
    const [next, ...later] = (await hints()).filter(({ piece }) => isNews(puzzle.pieces[piece]));
    if (next) {
      hinted.push(puzzle.pieces[next.piece]);
      show(next.words);
    }
    hint.disabled = !later.length;
  }

  function startAgain() {
    [hinted, untouched] = [[], true];
    board.select(-1);
    arrange();
    show(msg("Cover the shape with all the pieces. Tap a piece twice to turn it."));
  }

  fill(board.under, svg("path", { class: "silhouette", d: pathOf(puzzle.outline) }));
  const screen = div(
    "puzzle",
    html(
      "header",
      {},
      button(msg("Back"), "back", onBack, { class: "quiet", id: "back" }),
      html("h1", {}, colour && symbol(colour), nameOf(puzzle)),
      levelDots(puzzle.level),
    ),
    tinted(div("table", board.element), colour),
    status,
    div("tools", handle(board), hint, tool(msg("Start again"), "again", startAgain)),
  );
  startAgain();
  // The whole screen, as the table alone also changes when the words below it take another line.
  new ResizeObserver(arrange).observe(screen);
  return screen;
}
