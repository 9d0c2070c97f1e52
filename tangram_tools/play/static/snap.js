// Where a piece lands when it is let go.
//
// Think of all the shifts that could be made to the piece. Those that bring a corner to a corner
// are points: stops. Those that lay an edge along an edge, or a corner on an edge, are segments:
// rails. A piece lands on a stop, on a rail, or where two rails cross: on whichever gives the
// firmest contact for the smallest move, and overlaps nothing.

/** @import { Box, Point, Ring, Segment } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
import { isClear, shifted, TOUCHING, turned } from "play/pieces.js";
import {
  along,
  angleBetween,
  boxesMeet,
  boxOf,
  crossing,
  distance,
  heading,
  isIn,
  length,
  mean,
  minus,
  nearestOn,
  withoutArcs,
} from "play/plane.js";

/**
 * @typedef {object} Ground What a dropped piece may snap to, and how far.
 * @property {Piece[]} others
 * @property {number} reach How far a piece may move to snap, in units.
 * @property {number} twist How far it may turn to lie along an edge, in radians.
 * @property {Box} [table] The table's bounds, within which a piece looks for room first.
 * @property {Ring[]} [outline] The outline of a figure to fill. Pieces snap to its inner side.
 */
/** @typedef {{corners: Point[], edges: Segment[]}} Walls What a piece can land on: no arcs. */
/**
 * @typedef {object} Landing
 * @property {Piece} piece
 * @property {number} cost
 * @property {boolean} firm It has a corner at a corner and an edge along an edge: it cannot slide.
 */

/** How much further a piece will move for each kind of contact, as a share of the reach. */
const WORTH = { corner: 0.9, midSide: 0.35, edge: 0.5, tip: 0.05, another: 0.25 };
/** The cost of the largest twist allowed, also as a share of the reach. */
const TWIST_COST = 0.3;
/** Radians within which two edges are parallel. */
const PARALLEL = 1e-4;
/** The spacing, in units, of the widening circles on which a piece looks for free room. */
const ROOM_STEP = 0.08;
/** Beyond this distance, in units, a piece also accepts room that is off the table. */
const FURTHEST_ROOM = 4;
/** @type {Point} */
const STAY = [0, 0];

/** @type {(piece: Piece, ground: Ground) => Piece} The best landing, or the nearest room. */
export function snapped(piece, ground) {
  const [best] = landings(piece, ground);
  if (best) return best.piece;
  const clear = inNearestRoom(piece, ground.others, ground.table);
  return landings(clear, ground)[0]?.piece ?? clear;
}

/** Leave a piece where it is, or move it to the nearest room if it overlaps another.
 * @type {(piece: Piece, others: Piece[], table?: Box) => Piece} */
export function unsnapped(piece, others, table) {
  const clear = inNearestRoom(piece, others, table);
  return clear === piece ? piece : snapped(clear, { others, reach: ROOM_STEP, twist: 0 });
}

/** @type {(piece: Piece, ground: Ground) => Landing[]} Every way to land within reach, best first. */
export function landings(piece, { others, reach, twist, outline = [] }) {
  const zone = boxOf(piece.points, 2 * reach);
  const near = others.filter((other) => boxesMeet(zone, boxOf(other.points)));
  // Run backwards, an outline is the boundary of one more piece: all that lies outside it.
  const rings = [...near.map((other) => other.points), ...outline.map((r) => [...r].reverse())];
  const walls = rings.map(withoutArcs);
  const straight = walls.flatMap((wall) => wall.edges);
  const edges = straight.filter((edge) => boxesMeet(zone, boxOf(edge)));
  const corners = walls.flatMap((wall) => wall.corners).filter((corner) => isIn(corner, zone));
  return twistsToward(piece, straight, twist)
    .flatMap((angle) => {
      const pose = angle ? turned(piece, angle) : piece;
      // With no figure to fill, a tilt may be deliberate, so turn only to lie along an edge.
      return slides(pose, { corners, edges }, reach)
        .filter((slide) => slide.flush || !angle || outline.length)
        .map(({ shift, cost, firm }) => ({
          piece: shifted(pose, shift),
          cost: cost + (angle && (TWIST_COST * Math.abs(angle)) / twist),
          firm,
        }));
    })
    .filter((landing) => isClear(landing.piece, near))
    .sort((a, b) => a.cost - b.cost);
}

/** @type {(mine: Segment, theirs: Segment) => number} The turn that makes two edges face. */
const turnToFace = (mine, [start, end]) => angleBetween(along(mine), minus(start, end));

/** The angles, up to `twist`, that turn a side of the piece to face an edge. The first is 0.
 * @type {(piece: Piece, edges: Segment[], twist: number) => number[]} */
function twistsToward(piece, edges, twist) {
  const angles = [0];
  for (const mine of withoutArcs(piece.points).edges) {
    for (const angle of edges.map((theirs) => turnToFace(mine, theirs))) {
      const isNew = angles.every((known) => Math.abs(known - angle) > PARALLEL);
      if (isNew && Math.abs(angle) <= twist) angles.push(angle);
    }
  }
  return angles;
}

/** The stops and rails within reach.
 * @param {Piece} piece @param {Walls} walls @param {number} reach */
function contacts(piece, walls, reach) {
  const own = withoutArcs(piece.points);
  const corners = own.corners.flatMap((p) => walls.corners.map((a) => minus(a, p)));
  /** @type {Point[]} */
  const midSides = [];
  /** @type {Segment[][]} */
  const [flush, tips] = [[], []];
  for (const mine of own.edges) {
    for (const theirs of walls.edges) {
      const [[p, q], [a, b]] = [mine, theirs];
      midSides.push(minus(mean(theirs), p), minus(a, mean(mine)));
      tips.push([minus(a, p), minus(b, p)], [minus(a, p), minus(a, q)]);
      if (Math.abs(turnToFace(mine, theirs)) <= PARALLEL) flush.push([minus(a, p), minus(b, q)]);
    }
  }
  const stopInReach = (/** @type {Point} */ stop) => length(stop) <= reach;
  const railInReach = (/** @type {Segment} */ rail) => stopInReach(nearestOn(STAY, rail));
  return {
    corners: corners.filter(stopInReach),
    midSides: midSides.filter(stopInReach),
    flush: flush.filter(railInReach),
    tips: tips.filter(railInReach),
  };
}

/** @type {(a: Point, b: Point) => boolean} */
const same = (a, b) => distance(a, b) <= TOUCHING;
/** @type {(shift: Point, rail: Segment) => boolean} */
const isOn = (shift, rail) => same(shift, nearestOn(shift, rail));

/** The shifts that bring a piece into contact without turning it, each with its cost.
 * @param {Piece} piece @param {Walls} walls @param {number} reach */
function slides(piece, walls, reach) {
  const { corners, midSides, flush, tips } = contacts(piece, walls, reach);
  const rails = [...flush, ...tips];
  const wedged = rails.flatMap((one, index) =>
    rails.slice(0, index).flatMap((other) => {
      const at = crossing(one, other);
      return at && length(at) <= reach && isOn(at, one) && isOn(at, other) ? [at] : [];
    }),
  );
  return [...corners, ...midSides, ...wedged, ...rails.map((rail) => nearestOn(STAY, rail))]
    .filter((shift, index, all) => all.findIndex((other) => same(shift, other)) === index)
    .map((shift) => {
      const met = corners.filter((stop) => same(shift, stop)).length;
      // At the very end of a rail, two edges only meet tip to tip.
      const laid = flush.filter((r) => isOn(shift, r) && !r.some((end) => same(shift, end))).length;
      const halved = midSides.some((stop) => same(shift, stop));
      const worth =
        (met ? WORTH.corner : halved ? WORTH.midSide : WORTH.tip) +
        (laid ? WORTH.edge : 0) +
        WORTH.another * (Math.max(0, laid - 1) + (met > 1 ? 1 : 0));
      return { shift, cost: length(shift) / reach - worth, flush: laid > 0, firm: met * laid > 0 };
    });
}

/** @type {(piece: Piece, others: Piece[], table?: Box) => Piece} */
function inNearestRoom(piece, others, table) {
  if (isClear(piece, others)) return piece;
  const WAYS = 24;
  for (let away = ROOM_STEP; ; away += ROOM_STEP) {
    for (let way = 0; way < WAYS; way++) {
      const there = shifted(piece, heading((2 * Math.PI * way) / WAYS, away));
      const isOnTable = !table || there.points.every((point) => isIn(point, table));
      if ((isOnTable || away > FURTHEST_ROOM) && isClear(there, others)) return there;
    }
  }
}
