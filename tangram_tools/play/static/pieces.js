// Pieces, and the ways to move them. A piece is never changed: each move makes a new one.

/** @import { Point, Ring } from "play/plane.js" */
import {
  along,
  area,
  boxesMeet,
  boxOf,
  clipped,
  cross,
  heading,
  length,
  mean,
  minus,
  plus,
  sides,
  sizeOf,
} from "play/plane.js";

/**
 * @typedef {object} Piece
 * @property {string} kind
 * @property {Ring} points
 * @property {Ring[]} [parts] The convex parts of a concave piece.
 */
/**
 * @typedef {object} PieceSet
 * @property {string} name
 * @property {number} step Degrees in one turn of a piece.
 * @property {Piece[]} pieces
 * @property {Record<string, string>} colours By kind.
 * @property {Record<string, string>} names By kind, in the page's language.
 */

/** Points this close, in units, count as the same. Files round to a hundredth of this. */
export const TOUCHING = 1e-4;
/** The gap, in units, between pieces that are waiting to be used. */
const SHELF_GAP = 0.28;

/** @type {(piece: Piece) => Ring[]} */
const partsOf = (piece) => piece.parts ?? [piece.points];
/** @type {(piece: Piece) => Point} */
export const centreOf = (piece) => mean(piece.points);
/** @type {(pieces: Piece[]) => Point[]} */
export const cornersOf = (pieces) => pieces.flatMap((piece) => piece.points);

/** @type {(piece: Piece, change: (ring: Ring) => Ring) => Piece} */
const changed = ({ kind, points, parts }, change) => ({
  kind,
  points: change(points),
  parts: parts?.map(change),
});

/** @type {(piece: Piece, shift: Point) => Piece} */
export const shifted = (piece, shift) => changed(piece, (ring) => ring.map((p) => plus(p, shift)));

/** Turn a piece anticlockwise, by an angle in radians.
 * @type {(piece: Piece, angle: number, pivot?: Point) => Piece} */
export function turned(piece, angle, pivot = centreOf(piece)) {
  const [cos, sin] = heading(angle);
  return changed(piece, (ring) =>
    ring.map((point) => {
      const [x, y] = minus(point, pivot);
      return plus(pivot, [x * cos - y * sin, x * sin + y * cos]);
    }),
  );
}

/** @type {(piece: Piece, pivot?: Point) => Piece} Mirror a piece, left to right. */
export const flipped = (piece, pivot = centreOf(piece)) =>
  changed(piece, (ring) => [...ring].reverse().map(([x, y]) => [2 * pivot[0] - x, y]));

/** @type {(a: Ring, b: Ring) => boolean} Whether one side of `a` has all of `b` outside it. */
const shutsOut = (a, b) =>
  sides(a).some((side) => {
    const way = along(side);
    const allowed = TOUCHING * length(way);
    return b.every((point) => cross(way, minus(point, side[0])) <= allowed);
  });

/** @type {(a: Piece, b: Piece) => boolean} */
export const overlap = (a, b) =>
  partsOf(a).some((p) => partsOf(b).some((q) => !shutsOut(p, q) && !shutsOut(q, p)));

/** @type {(piece: Piece, others: Piece[]) => boolean} */
export const isClear = (piece, others) => !others.some((other) => overlap(piece, other));

/** The area that a piece shares with the others.
 * @type {(piece: Piece, others: Piece[]) => number} */
export function sharedArea(piece, others) {
  let sum = 0;
  const parts = others.flatMap(partsOf).map((ring) => ({ ring, box: boxOf(ring) }));
  for (const mine of partsOf(piece)) {
    const reached = boxOf(mine);
    for (const { ring, box } of parts)
      if (boxesMeet(reached, box)) sum += area(clipped(mine, ring));
  }
  return sum;
}

/** Lay out the set's pieces in centred rows of at most this width, from y = 0 down.
 * @type {(set: PieceSet, width: number) => Piece[]} */
export function shelved(set, width) {
  /** @type {{pieces: Piece[], width: number, height: number}[]} */
  const rows = [];
  const flat = set.pieces.map((piece) => lyingFlat(piece, set.step));
  const places = flat.map((piece) => {
    const box = boxOf(piece.points);
    const [across, up] = sizeOf(box);
    let row = rows.find((each) => each.width + SHELF_GAP + across <= width);
    if (!row) {
      row = { pieces: [], width: -SHELF_GAP, height: 0 };
      rows.push(row);
    }
    const left = row.width + SHELF_GAP;
    row.width = left + across;
    row.height = Math.max(row.height, up);
    return { row, shift: /** @type {Point} */ ([left - box.left, -box.bottom]) };
  });
  return places.map(({ row, shift }, index) => {
    const above = rows.slice(0, rows.indexOf(row));
    const drop = above.reduce((sum, each) => sum + each.height + SHELF_GAP, row.height);
    return shifted(flat[index], plus(shift, [-row.width / 2, -drop]));
  });
}

/** @type {(piece: Piece, step: number) => Piece} */
function lyingFlat(piece, step) {
  const count = Math.round(360 / step);
  const poses = Array.from({ length: count }, (_, i) => turned(piece, (-2 * Math.PI * i) / count));
  const base = (/** @type {Piece} */ pose) =>
    Math.max(
      ...sides(pose.points)
        .map(along)
        .map(([x, y]) => (Math.abs(y) <= TOUCHING ? x : 0)),
    );
  return poses.reduce((best, pose) => (base(pose) > base(best) + TOUCHING ? pose : best));
}
