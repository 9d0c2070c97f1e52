// Filling a figure: when it is done, and how pieces settle into it.

/** @import { Ring } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Ground } from "play/snap.js" */
import { centreOf, cornersOf, isClear, sharedArea, shifted, turned } from "play/pieces.js";
import { along, angleBetween, area, distance, minus, sides } from "play/plane.js";
import { landings, snapped } from "play/snap.js";

/**
 * @typedef {object} Shape
 * @property {Ring[]} outline
 * @property {Piece[]} pieces One solution.
 */

/** The largest misfit of a finished figure: `EXACT_MISFIT` in pieces/checker.py. */
export const EXACT_MISFIT = 0.001;
/** The distance, in units, within which two pieces' corners count as the same. */
const SAME_PLACE = 0.01;
/** A piece with this share of its area on the figure is taken to be meant as part of it. */
const MEANT = 0.55;
/** How far a piece may move to make room for the last one, as a multiple of the snapping reach.
 * It is over 1, because the piece may itself have snapped a whole reach the wrong way. */
const GIVE = 1.5;
/** The most corners to try when making room, so that a drop causes no noticeable pause. */
const MAX_TRIES = 700;

/** Uncovered area, area outside and overlap, as a share of the figure's area. It agrees with the
 * Python code unless three pieces overlap at one spot.
 * @type {(pieces: Piece[], shape: Shape) => number} */
export function misfit(pieces, shape) {
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
  const whole = sum(shape.pieces.map((piece) => area(piece.points)));
  const twice = sum(pieces.map((piece, index) => sharedArea(piece, pieces.slice(0, index))));
  const covered = sum(pieces.map((piece) => sharedArea(piece, shape.pieces))) - twice;
  return (2 * (whole - covered)) / whole;
}

/** @type {(pieces: Piece[], shape: Shape) => boolean} */
export const isMade = (pieces, shape) => misfit(pieces, shape) <= EXACT_MISFIT;

/** @type {(piece: Piece, shape: Shape) => number} */
const shareOn = (piece, shape) => sharedArea(piece, shape.pieces) / area(piece.points);
/** @type {(piece: Piece, shape: Shape) => boolean} */
export const isWithin = (piece, shape) => shareOn(piece, shape) >= 1 - EXACT_MISFIT / 2;

/** Whether a piece would lie on a place after a shift and a turn within these bounds.
 * @type {(piece: Piece, place: Piece, reach?: number, twist?: number) => boolean} */
export function isAt(piece, place, reach = SAME_PLACE, twist = SAME_PLACE) {
  const shift = minus(centreOf(place), centreOf(piece));
  if (piece.kind !== place.kind || Math.hypot(...shift) > reach) return false;
  return sides(piece.points).some((side) => {
    const angle = angleBetween(along(side), along(sides(place.points)[0]));
    const there = shifted(turned(piece, angle), shift).points;
    const agrees = there.every((p) => place.points.some((q) => distance(p, q) <= SAME_PLACE));
    return agrees && Math.abs(angle) <= twist;
  });
}

/** Snap a piece, to a place inside the figure if there is one within reach.
 * @type {(piece: Piece, ground: Ground, shape: Shape) => Piece} */
export function snappedInto(piece, ground, shape) {
  const { others, reach, twist } = ground;
  const within = { ...ground, outline: shape.outline };
  return (
    shape.pieces.find((place) => isAt(piece, place, reach, twist) && isClear(place, others)) ??
    landings(piece, within).find((landing) => isWithin(landing.piece, shape))?.piece ??
    snapped(piece, ground)
  );
}

/**
 * Return all the pieces after the one at `index` is dropped. If it fails to fit only because
 * others lie a little off, they move to make room, as wooden ones would.
 * @type {(pieces: Piece[], index: number, ground: Ground, shape: Shape) => Piece[]}
 */
export function dropped(pieces, index, ground, shape) {
  const landed = snappedInto(pieces[index], ground, shape);
  const plain = pieces.map((piece, i) => (i === index ? landed : piece));
  const meant = pieces.filter((piece) => shareOn(piece, shape) >= MEANT);
  const fitted = plain.filter((piece, i) => meant.includes(pieces[i]) && isWithin(piece, shape));
  const stayedNear = distance(centreOf(landed), centreOf(pieces[index])) <= ground.reach;
  if (!meant.includes(pieces[index]) || (stayedNear && fitted.length === meant.length)) {
    return plain;
  }
  const others = pieces.filter((piece) => !meant.includes(piece));
  const reach = ground.reach * (others.length ? 1 : GIVE);
  const moves = packed(meant, { ...ground, others, reach, outline: shape.outline }, shape);
  return moves ? pieces.map((piece) => moves.get(piece) ?? piece) : plain;
}

/**
 * Find a place within the figure for each piece, near where it lies, or return null. Some piece
 * always lies firmly in a corner of the uncovered area, so the firm landings are tried, best first.
 * @type {(pieces: Piece[], ground: Ground, shape: Shape) => Map<Piece, Piece> | null}
 */
function packed(pieces, ground, shape) {
  let tries = 0;
  /** @type {(loose: Piece[], others: Piece[], failed: Piece[]) => Map<Piece, Piece> | null} */
  function pack(loose, others, failed) {
    if (!loose.length) return new Map();
    tries += cornersOf(loose).length;
    if (tries > MAX_TRIES) return null;
    const ways = loose.map((from) => {
      const staying = isClear(from, others) ? [{ piece: from, cost: 1, firm: false }] : [];
      return [...landings(from, { ...ground, others }), ...staying]
        .filter(({ piece }) => isWithin(piece, shape) && !failed.some((bad) => isAt(piece, bad)))
        .map((landing) => ({ ...landing, from }));
    });
    if (ways.some((some) => !some.length)) return null;
    const all = ways.flat().sort((a, b) => a.cost - b.cost);
    const firm = all.filter((way) => way.firm);
    const tried = [...failed];
    for (const { from, piece } of firm.length ? firm : all.slice(0, 1)) {
      const rest = loose.filter((other) => other !== from);
      const moves = pack(rest, [...others, piece], tried);
      if (moves) return moves.set(from, piece);
      tried.push(piece);
    }
    return null;
  }
  return pack(pieces, ground.others, []);
}
