// The table on which pieces lie: what is drawn there, and what a move does.

/** @import { Box, Point } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
import { fill, set, svg } from "play/dom.js";
import { dropped, snappedInto } from "play/filling.js";
import { gathered } from "play/gather.js";
import { newKnob, placeKnob } from "play/knob.js";
import { msg } from "play/messages.js";
import { pathOf, viewBoxOf } from "play/pictures.js";
import { centreOf, cornersOf, shifted, TOUCHING } from "play/pieces.js";
import { boxOf, DEGREE, distance, isIn } from "play/plane.js";
import { snapped, unsnapped } from "play/snap.js";

/** The reach is how far a piece may move to snap: this many pixels, within bounds in units. */
const REACH = { pixels: 20, least: 0.16, most: 0.4 };
/** The least reach, in units, when filling a figure: players aim less well than designers. */
const PLAY_REACH = 0.34;
/** Loose pieces within this share of the reach are pulled towards the piece just dropped. */
const GATHERING = 0.5;
/** Degrees that a designer's piece may be turned to fit. It is half the finest turn. */
const DESIGN_TWIST = 7.5;
/** Units by which a piece may lie over the edge of a player's table, as snapping can leave it. */
const OVERHANG = 0.2;

export class Board {
  /** @type {Piece[]} */
  pieces = [];
  selected = -1;
  magnetic = true;
  /** Where the selected piece was asked to be. It lies as near to that as it can.
   * @type {Piece | null} */
  wanted = null;
  /** Layers for the board's owner, below and above the pieces. */
  under = svg("g");
  over = svg("g", { class: "over" });
  knob = newKnob();
  #lifted = svg("path", { class: "lifted" });
  #contacts = svg("g", { class: "contacts" });
  #selection = svg("path", { class: "selection" });

  /**
   * @param {PieceSet} pieceSet
   * @param {(before: Piece[]) => void} onMove Called when the user has moved something.
   * @param {Shape} [shape] A figure to fill.
   */
  constructor(pieceSet, onMove, shape) {
    this.set = pieceSet;
    this.onMove = onMove;
    this.shape = shape;
    this.paths = pieceSet.pieces.map(() => svg("path", { class: "piece", tabindex: 0 }));
    const marks = svg("g", { class: "over" }, this.#selection, this.#lifted, this.#contacts);
    const label = {
      role: "application",
      "aria-label": msg("The table. Arrow keys move a piece, R turns it, and F flips it."),
    };
    const layers = [this.under, ...this.paths, this.over, marks, this.knob];
    this.element = svg("svg", { class: "board", ...label }, layers);
    new ResizeObserver(() => this.#mark(this.pieces[this.selected])).observe(this.element);
  }

  /** Put the pieces on the table, with no snapping. @param {Piece[]} pieces */
  lay(pieces) {
    this.pieces = pieces;
    this.wanted = null;
    this.#draw(pieces);
  }

  /** Have at least this much of the table in view. @param {Box} box */
  frame(box) {
    set(this.element, { viewBox: viewBoxOf(box) });
    this.#mark(this.pieces[this.selected]);
  }

  /** @param {number} index The piece to select, or -1 for none. */
  select(index) {
    if (index !== this.selected) this.wanted = null;
    this.selected = index;
    this.#draw(this.pieces);
    this.element.dispatchEvent(new Event("selection"));
  }

  /** Whether every piece is wholly in view. */
  showsAll() {
    const view = this.#view();
    return cornersOf(this.pieces).every((corner) => isIn(corner, view));
  }

  /** Whether every piece is enough in view to be picked up. */
  reachesAll() {
    const view = this.#view();
    return this.pieces.every((piece) => isIn(centreOf(piece), view));
  }

  /** Whether no piece lies well over the table's edge. */
  holdsAll() {
    return this.pieces.every(
      (piece) => distance(centreOf(this.#onTable(piece)), centreOf(piece)) <= OVERHANG,
    );
  }

  /** The size of one screen pixel, in units. */
  get pixel() {
    return 1 / (this.element.getScreenCTM()?.a || 1);
  }

  /** The point of the table under a point of the window, or the nearest that is in view.
   * @param {number} x @param {number} y @returns {Point} */
  pointAt(x, y) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const seen = new DOMPoint(
      Math.min(right, Math.max(left, x)),
      Math.min(bottom, Math.max(top, y)),
    );
    const point = seen.matrixTransform(this.element.getScreenCTM()?.inverse());
    return [point.x, -point.y];
  }

  /** Show where the selected piece would land. @param {Piece} held @param {boolean} free */
  hover(held, free) {
    const piece = this.#onTable(held);
    const ground = this.#ground();
    const landed = this.#landed(piece, free);
    this.#draw(this.#with(landed));
    const isAway = distance(centreOf(landed), centreOf(piece)) > ground.reach;
    set(this.#lifted, { d: isAway && pathOf([piece.points]), fill: this.set.colours[piece.kind] });
    const corners = [...cornersOf(ground.others), ...(this.shape?.outline.flat() ?? [])];
    const met = landed.points.filter((p) => corners.some((q) => distance(p, q) <= TOUCHING));
    const dots = met.map(([x, y]) => svg("circle", { cx: x, cy: -y, r: 5 * this.pixel }));
    fill(this.#contacts, dots);
  }

  /** Let the selected piece go. @param {Piece} held @param {boolean} free */
  drop(held, free) {
    const piece = this.#onTable(held);
    const before = this.pieces;
    const ground = this.#ground();
    const plain = this.#with(this.#landed(piece, free));
    if (free || !this.magnetic) this.lay(plain);
    else if (this.shape) this.lay(dropped(this.#with(piece), this.selected, ground, this.shape));
    else this.lay(gathered(plain, this.selected, GATHERING * ground.reach));
    this.onMove(before);
  }

  /** Move or turn the selected piece by a step. Steps add up from where it was asked to be, not
   * where it snapped, so that it can leave that place, cross another piece or turn to fit a gap.
   * @param {(piece: Piece) => Piece} change */
  step(change, free = false) {
    if (this.selected < 0) return;
    const wanted = this.#onTable(change(this.wanted ?? this.pieces[this.selected]));
    this.drop(wanted, free);
    this.wanted = wanted;
  }

  /** Keep a piece within a player's table. A designer's table grows instead, so has no limit.
   * @param {Piece} piece */
  #onTable(piece) {
    if (!this.shape) return piece;
    const [view, box] = [this.#view(), boxOf(piece.points)];
    return shifted(piece, [
      Math.max(0, view.left - box.left) + Math.min(0, view.right - box.right),
      Math.max(0, view.bottom - box.bottom) + Math.min(0, view.top - box.top),
    ]);
  }

  /** @param {Piece} piece */
  #with(piece) {
    return this.pieces.map((each, index) => (index === this.selected ? piece : each));
  }

  /** @param {Piece} piece @param {boolean} free */
  #landed(piece, free) {
    const ground = this.#ground();
    if (free || !this.magnetic) return unsnapped(piece, ground.others, ground.table);
    return this.shape ? snappedInto(piece, ground, this.shape) : snapped(piece, ground);
  }

  #ground() {
    const others = this.pieces.filter((_, index) => index !== this.selected);
    const table = this.shape && this.#view();
    return { others, table, ...looseness(this.set, this.pixel, Boolean(this.shape)) };
  }

  /** @param {Piece[]} pieces */
  #draw(pieces) {
    pieces.forEach(({ kind, points }, index) => {
      set(this.paths[index], {
        d: pathOf([points]),
        fill: this.set.colours[kind],
        role: "button",
        "aria-label": this.set.names[kind],
      });
    });
    set(this.#lifted, { d: undefined });
    fill(this.#contacts);
    this.#mark(pieces[this.selected]);
  }

  /** @param {Piece | undefined} piece */
  #mark(piece) {
    set(this.#selection, { d: piece && pathOf([piece.points]) });
    set(this.knob, { display: !piece && "none" });
    if (!piece) return;
    placeKnob(this.knob, piece, this.#ground().others, this.#view(), this.pixel);
  }

  #view() {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    return boxOf([this.pointAt(left, top), this.pointAt(right, bottom)]);
  }
}

/** How far pieces may be shifted and turned as they snap. The shift is less in a larger set.
 * @param {PieceSet} pieceSet @param {number} pixel @param {boolean} playing */
export function looseness(pieceSet, pixel, playing) {
  const size = Math.min(1, Math.sqrt(7 / pieceSet.pieces.length));
  const least = playing ? PLAY_REACH : REACH.least;
  return {
    reach: size * Math.min(REACH.most, Math.max(least, REACH.pixels * pixel)),
    twist: DEGREE * (playing ? pieceSet.step / 2 + 1 : DESIGN_TWIST),
  };
}
