// Finding a solution that goes on from the pieces which a player has laid.
//
// It is the solver's corner search: some piece must lie flush in each convex corner of the
// uncovered area, so trying every piece in one such corner misses no solution. It runs here
// because play.html has no server, and an outline can have thousands of solutions.

/** @import { Point, Segment } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
import { isAt, isMade, isWithin } from "play/filling.js";
import { flipped, overlap, shifted, turned } from "play/pieces.js";
import {
  along,
  angleBetween,
  boxesMeet,
  boxOf,
  DEGREE,
  distance,
  isIn,
  length,
  middleOf,
  minus,
  nearestOn,
  sides,
  times,
} from "play/plane.js";

/** The distance, in units, within which two points on the uncovered area's edge are the same. */
const SAME_POINT = 0.002;
/** A wider angle than this is no corner, but a point along a straight side or an arc. */
const WIDEST_CORNER = 173 * DEGREE;
/** The most pieces to try in one search, and in all searches for a hint, so the wait is short. */
const MAX_STEPS = { each: 3000, all: 9000 };

/**
 * Return the solution that keeps the most of `laid`, among those found within `MAX_STEPS`.
 * @param {Piece[]} laid Pieces within the figure, none overlapping. The last are given up first.
 * @param {Shape} shape @param {PieceSet} set @returns {Piece[]}
 */
export function solutionFrom(laid, shape, set) {
  const keptBy = (/** @type {Piece[]} */ places) =>
    laid.filter((piece) => places.some((place) => isAt(piece, place))).length;
  const [known] = imagesOf(shape).sort((a, b) => keptBy(b) - keptBy(a));
  const search = new CornerSearch(shape, set);
  for (let size = laid.length; size > keptBy(known); size--) {
    for (const kept of subsets(laid, size)) {
      const found = search.from(kept);
      if (found) return found;
      if (search.steps > MAX_STEPS.all) return known;
    }
  }
  return known;
}

/** The stored solution, and those of its quarter turns and mirror images that are solutions too.
 * @param {Shape} shape */
function imagesOf(shape) {
  const middle = middleOf(boxOf(shape.outline.flat()));
  return [shape.pieces, shape.pieces.map((piece) => flipped(piece, middle))]
    .flatMap((pieces) =>
      [0, 90, 180, 270].map((degrees) =>
        pieces.map((piece) => turned(piece, degrees * DEGREE, middle)),
      ),
    )
    .filter((pieces) => isMade(pieces, shape));
}

/** @template T @param {T[]} items @param {number} size @returns {Generator<T[]>} */
function* subsets(items, size) {
  if (size === 0) yield [];
  else if (size <= items.length) {
    for (const rest of subsets(items.slice(1), size - 1)) yield [items[0], ...rest];
    yield* subsets(items.slice(1), size);
  }
}

class CornerSearch {
  steps = 0;
  #lastStep = 0;
  /** @type {Map<string, Piece[]>} By corner, the pieces that lie flush in it, within the figure. */
  #flush = new Map();
  /** @type {Map<string, Piece[]>} */
  #places = new Map();
  /** @type {Map<Piece, Map<Piece, boolean>>} */
  #overlaps = new Map();

  /** @param {Shape} shape @param {PieceSet} set */
  constructor(shape, set) {
    this.shape = shape;
    this.box = boxOf(shape.outline.flat(), SAME_POINT);
    this.kinds = set.pieces.map((piece) => piece.kind);
    const one = set.pieces.filter((piece, index) => this.kinds.indexOf(piece.kind) === index);
    this.faces = one.flatMap((piece) => [piece, flipped(piece)]);
  }

  /** @param {Piece[]} laid */
  from(laid) {
    this.#lastStep = this.steps + MAX_STEPS.each;
    const outline = this.shape.outline.flatMap(sides);
    const edges = laid.reduce(without, splitAt(outline, this.shape.outline.flat()));
    return this.#fill(laid, edges, laid.reduce(less, this.kinds));
  }

  /** @param {Piece[]} laid @param {Segment[]} edges They bound the uncovered area, on their left.
   * @param {string[]} kinds The kinds of the unused pieces. @returns {Piece[] | null} */
  #fill(laid, edges, kinds) {
    if (!kinds.length) return laid;
    if (++this.steps > this.#lastStep) return null;
    const fits = (/** @type {Piece} */ piece) =>
      kinds.includes(piece.kind) && !laid.some((other) => this.#overlap(other, piece));
    // The corner with the fewest choices shows a dead end soonest.
    const choices = leavingCorners(edges).map((edge) => this.#flushWith(edge).filter(fits));
    for (const piece of choices.sort((a, b) => a.length - b.length)[0] ?? []) {
      const found = this.#fill([...laid, piece], without(edges, piece), less(kinds, piece));
      if (found || this.steps > this.#lastStep) return found;
    }
    return null;
  }

  /** The pieces with a corner at the start of an edge, and a side along it. @param {Segment} edge */
  #flushWith(edge) {
    const way = along(edge);
    const key = keyOf(edge[0]) + keyOf(times(way, 1 / length(way)));
    return cached(this.#flush, key, () => {
      const pieces = this.faces.flatMap((face) =>
        leavingCorners(sides(face.points)).flatMap((side) => {
          const pose = turned(face, angleBetween(along(side), way), side[0]);
          return this.#ifWithin(shifted(pose, minus(edge[0], side[0])));
        }),
      );
      return [...new Set(pieces)];
    });
  }

  /** A list of the one cached object for this placement; empty if it is not within the figure.
   * @param {Piece} piece */
  #ifWithin(piece) {
    if (!piece.points.every((point) => isIn(point, this.box))) return [];
    const key = piece.kind + piece.points.map(keyOf).sort();
    return cached(this.#places, key, () => (isWithin(piece, this.shape) ? [piece] : []));
  }

  /** @param {Piece} a @param {Piece} b */
  #overlap(a, b) {
    const known = cached(this.#overlaps, a, () => new Map());
    return cached(
      known,
      b,
      () => boxesMeet(boxOf(a.points, -SAME_POINT), boxOf(b.points)) && overlap(a, b),
    );
  }
}

/** Return the key's value, making and storing it if it is missing.
 * @type {<K, V>(map: Map<K, V>, key: K, make: () => V) => V} */
function cached(map, key, make) {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** @type {(kinds: string[], piece: Piece) => string[]} */
const less = (kinds, { kind }) => kinds.filter((_, index) => index !== kinds.indexOf(kind));

/** @type {(point: Point) => string} */
const keyOf = ([x, y]) => `(${Math.round(x / SAME_POINT)} ${Math.round(y / SAME_POINT)})`;

/** @type {(a: Point, b: Point) => boolean} */
const same = (a, b) => Math.abs(a[0] - b[0]) <= SAME_POINT && Math.abs(a[1] - b[1]) <= SAME_POINT;

/** @type {(edges: Segment[]) => Segment[]} The edges that start at a convex corner. */
const leavingCorners = (edges) =>
  edges.filter((edge) =>
    edges.some(([start, end]) => {
      if (!same(end, edge[0])) return false;
      const angle = angleBetween(along(edge), minus(start, end));
      return angle > DEGREE && angle < WIDEST_CORNER;
    }),
  );

/** The uncovered area's boundary after a piece is laid in it. Edges that they share cancel out.
 * @type {(edges: Segment[], piece: Piece) => Segment[]} */
function without(edges, piece) {
  const old = splitAt(edges, piece.points);
  const starts = edges.map(([start]) => start);
  const added = splitAt(sides([...piece.points].reverse()), starts);
  /** @type {(some: Segment[], others: Segment[]) => Segment[]} */
  const unmatched = (some, others) =>
    some.filter(([a, b]) => !others.some(([c, d]) => same(a, d) && same(b, c)));
  return [...unmatched(old, added), ...unmatched(added, old)];
}

/** @type {(edges: Segment[], points: Point[]) => Segment[]} */
const splitAt = (edges, points) =>
  edges.flatMap((edge) => {
    const [start, end] = edge;
    const near = boxOf(edge, SAME_POINT);
    const isInside = (/** @type {Point} */ point) =>
      isIn(point, near) &&
      !same(point, start) &&
      !same(point, end) &&
      distance(point, nearestOn(point, edge)) <= SAME_POINT;
    const cut = points.find(isInside);
    return cut
      ? splitAt(
          [
            [start, cut],
            [cut, end],
          ],
          points,
        )
      : [edge];
  });
