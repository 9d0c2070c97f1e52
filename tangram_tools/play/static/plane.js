// Points and rings. Lengths are in units (every set has an area of 8), and y points up.

/** @typedef {[number, number]} Point */
/** @typedef {Point[]} Ring Anticlockwise, or clockwise for a hole. */
/** @typedef {[Point, Point]} Segment */
/** @typedef {{left: number, bottom: number, right: number, top: number}} Box */

export const DEGREE = Math.PI / 180;

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, factor: number) => Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @type {(a: Point) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => length(minus(a, b));
/** @type {(angle: number, reach?: number) => Point} */
export const heading = (angle, reach = 1) => [reach * Math.cos(angle), reach * Math.sin(angle)];
/** @type {(from: Point, to: Point) => number} The turn from one direction to another, within ±π. */
export const angleBetween = (from, to) => Math.atan2(cross(from, to), dot(from, to));
/** @type {(points: Point[]) => Point} */
export const mean = (points) => times(points.reduce(plus), 1 / points.length);
/** @type {(ring: Ring) => Segment[]} */
export const sides = (ring) => ring.map((corner, i) => [corner, ring[(i + 1) % ring.length]]);
/** @type {(side: Segment) => Point} */
export const along = ([start, end]) => minus(end, start);
/** @type {(ring: Ring) => number} */
export const area = (ring) => sides(ring).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;

/** An arc is a run of equal chords that each turn by this much: see geometry/arcs.py. */
const ARC_STEP = 5 * DEGREE;

/** A ring's true corners and straight sides, without the points and chords along its arcs.
 * @type {(ring: Ring) => {corners: Point[], edges: Segment[]}} */
export function withoutArcs(ring) {
  const all = sides(ring);
  const isInArc = all.map((side, i) => {
    const [before, after] = [along(all[(i || all.length) - 1]), along(side)];
    const isEven = Math.abs(length(after) / length(before) - 1) < 0.01;
    return isEven && Math.abs(Math.abs(angleBetween(before, after)) - ARC_STEP) < 0.01;
  });
  return {
    corners: ring.filter((_, i) => !isInArc[i]),
    edges: all.filter((_, i) => !isInArc[i] && !isInArc[(i + 1) % all.length]),
  };
}

/** @type {(point: Point, segment: Segment) => Point} */
export function nearestOn(point, segment) {
  const way = along(segment);
  const share = dot(minus(point, segment[0]), way) / dot(way, way);
  return plus(segment[0], times(way, Math.min(1, Math.max(0, share))));
}

/** @type {(a: Segment, b: Segment) => Point | null} Where their lines meet, unless parallel. */
export function crossing(a, b) {
  const slant = cross(along(a), along(b));
  if (Math.abs(slant) < 1e-3) return null;
  return plus(a[0], times(along(a), cross(minus(b[0], a[0]), along(b)) / slant));
}

/** @type {(ring: Ring, convex: Ring) => Ring} The part of a ring that lies in a convex one. */
export function clipped(ring, convex) {
  let kept = ring;
  for (const [start, end] of sides(convex)) {
    const depth = (/** @type {Point} */ point) => cross(minus(end, start), minus(point, start));
    kept = sides(kept).flatMap(([a, b]) => {
      const [from, to] = [depth(a), depth(b)];
      const cut = from * to < 0 ? [plus(a, times(minus(b, a), from / (from - to)))] : [];
      return from >= 0 ? [a, ...cut] : cut;
    });
  }
  return kept;
}

/** @type {(points: Point[], margin?: number) => Box} */
export function boxOf(points, margin = 0) {
  const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
  return {
    left: Math.min(...xs) - margin,
    bottom: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    top: Math.max(...ys) + margin,
  };
}

/** @type {(box: Box) => Point} */
export const sizeOf = (box) => [box.right - box.left, box.top - box.bottom];
/** @type {(box: Box) => Point} */
export const middleOf = (box) => [(box.left + box.right) / 2, (box.bottom + box.top) / 2];
/** @type {(a: Box, b: Box) => boolean} */
export const boxesMeet = (a, b) =>
  a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
/** @type {(point: Point, box: Box) => boolean} */
export const isIn = ([x, y], box) => x > box.left && x < box.right && y > box.bottom && y < box.top;
