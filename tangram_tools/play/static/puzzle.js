// One figure to solve on the screen. Every move is kept at once, and can be undone.

/** @import { Point } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
/** @import { Colour } from "play/pictures.js" */
import { Board } from "play/board.js";
import { button, icon, levelDots, tool } from "play/controls.js";
import { div, fill, html, svg } from "play/dom.js";
import { isAt, isMade, isWithin } from "play/filling.js";
import { handle } from "play/hands.js";
import { hintWords, unfollowed, withNextHint } from "play/hints.js";
import { msg, nameOf, plural } from "play/messages.js";
import { ground, pathOf, symbol, tinted } from "play/pictures.js";
import { centreOf, cornersOf, shelved, shifted } from "play/pieces.js";
import { boxOf, isIn, mean, middleOf, minus, sizeOf } from "play/plane.js";
import { SavedAttempt, UNTOUCHED } from "play/progress.js";

/** @typedef {Shape & {names: Record<string, string>, level: number, colour?: string, hintOrder?: number[]}} Puzzle */
/**
 * @typedef {object} Setting
 * @property {PieceSet} set
 * @property {Colour} [colour]
 * @property {string} player
 * @property {() => Promise<number[]>} hintOrder Indexes of the solution's pieces, best hint first.
 * @property {() => void} onBack
 * @property {() => void} [onNext]
 */

/** The gap between the figure and the waiting pieces, and the margin round both, in units. */
const [GAP, MARGIN] = [0.6, 0.3];
/** Half the width, in units, of the cross that marks a piece which is in the way. */
const CROSS = 0.1;
/** The widths, in units, at which the waiting pieces are tried in rows. */
const SHELF_WIDTHS = [3, 3.6, 4.4, 5.2, 6, 7, 8.5];

/** Lay out the unused pieces below the figure or beside it, whichever shows everything largest.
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
export function puzzleScreen(puzzle, { set, colour, player, hintOrder, onBack, onNext }) {
  const progress = new SavedAttempt(player, puzzle, set);
  const board = new Board(set, moved, puzzle);
  const status = html("p", { class: "status", role: "status" });
  const hint = tool(msg("Hint"), "hint", giveHint, { id: "hint" });
  const undo = tool(msg("Undo"), "undo", goBack, { id: "undo" });
  const again = tool(msg("Start again"), "again", startAgain, { id: "start-again" });
  let { hints } = progress.layout;

  /** Show the saved layout. The view depends only on the table's size, so no move changes it. */
  function restore() {
    const { width, height } = board.element.getBoundingClientRect();
    if (!width || !height) return;
    const shelf = waiting(puzzle, set, [width, height]);
    const { layout } = progress;
    hints = layout.hints;
    board.frame(boxOf(cornersOf([...shelf, ...puzzle.pieces]), MARGIN));
    board.lay(layout.pieces ?? shelf);
    // If they were laid on a table of another shape, those away from the figure wait anew.
    if (!board.holdsAll()) {
      const figure = boxOf(puzzle.outline.flat());
      board.lay(board.pieces.map((piece, i) => (isIn(centreOf(piece), figure) ? piece : shelf[i])));
    }
    show();
  }

  function show() {
    const { layout, earlier, solved } = progress.attempt;
    const made = isMade(board.pieces, puzzle);
    const { places, strays } = made ? UNTOUCHED.hints : unfollowed(hints, board.pieces);
    const outlines = places.map(({ kind, points }) =>
      svg("path", { class: "hinted", d: pathOf([points]), fill: set.colours[kind] }),
    );
    fill(board.over, outlines, strays.map(cross));
    hint.disabled = made;
    undo.disabled = !earlier.length;
    again.disabled = !layout.pieces && !places.length;
    screen.classList.toggle("made", made);
    if (!made)
      return fill(
        status,
        hintWords({ places, strays }, puzzle, set) || standing(layout.pieces !== null),
      );
    board.select(-1);
    if (!solved) progress.note({ solved: true });
    const next = button(onNext ? msg("Next") : msg("Back"), "next", onNext ?? onBack, {
      class: "main",
      id: "next",
    });
    return fill(status, icon("check"), html("strong", {}, msg("You made it!")), next);
  }

  /** @param {boolean} isStarted */
  function standing(isStarted) {
    if (!isStarted)
      return msg("Cover the shape with all the pieces. Tap a piece twice to turn it.");
    return plural(
      "{count} of {total} pieces fits inside.",
      "{count} of {total} pieces fit inside.",
      board.pieces.filter((piece) => isWithin(piece, puzzle)).length,
      { total: board.pieces.length },
    );
  }

  /** @param {Piece[]} before */
  function moved(before) {
    // On a crowded table, the nearest room for a piece can be beyond the edge.
    if (!board.reachesAll()) board.lay(before);
    if (!board.pieces.every((piece, index) => isAt(piece, before[index]))) {
      progress.keep({ pieces: board.pieces, hints });
    }
    show();
  }

  async function giveHint() {
    const order = await hintOrder();
    hints = withNextHint(unfollowed(hints, board.pieces), board.pieces, puzzle, set, order);
    progress.keep({ ...progress.layout, hints }, false);
    show();
  }

  function goBack() {
    progress.undo();
    restore();
  }

  function startAgain() {
    progress.keep(UNTOUCHED);
    board.select(-1);
    restore();
  }

  fill(board.under, ground(), svg("path", { class: "silhouette", d: pathOf(puzzle.outline) }));
  const name = html("h1", {}, colour && symbol(colour), html("span", {}, nameOf(puzzle)));
  const about = div(
    "about aside",
    puzzle.level > 0 && levelDots(puzzle.level),
    player && html("span", {}, player),
  );
  const screen = div(
    "puzzle",
    html(
      "header",
      {},
      button(msg("Back"), "back", onBack, { class: "quiet", id: "back" }),
      div("title", name, about),
      onNext && button(msg("Skip"), "next", onNext, { class: "quiet", id: "skip" }),
    ),
    tinted(div("table", board.element), colour),
    status,
    div("tools", handle(board), undo, hint, again),
  );
  progress.note({ opened: Date.now() });
  new ResizeObserver(restore).observe(board.element);

  // Another tab may move the same pieces.
  const follow = (/** @type {StorageEvent} */ event) => {
    if (!screen.isConnected) window.removeEventListener("storage", follow);
    else if (event.key?.endsWith(progress.key)) restore();
  };
  window.addEventListener("storage", follow);
  return screen;
}

/** @type {(piece: Piece) => SVGElement} The mark on a piece that is in the way. */
function cross(piece) {
  const [x, y] = mean((piece.parts ?? [piece.points])[0]);
  const strokes = `M${x - CROSS} ${-y - CROSS}l${2 * CROSS} ${2 * CROSS}m0 ${-2 * CROSS}l${-2 * CROSS} ${2 * CROSS}`;
  return svg(
    "g",
    { class: "stray" },
    svg("circle", { cx: x, cy: -y, r: 2 * CROSS }),
    svg("path", { d: strokes }),
  );
}
