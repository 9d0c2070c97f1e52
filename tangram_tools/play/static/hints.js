// Hints: which piece to show next, given those that are laid, and how to say it.

/** @import { Point } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
import { isAt, isWithin } from "play/filling.js";
import { solutionFrom } from "play/finish.js";
import { msg, msgFor, plural } from "play/messages.js";
import { centreOf, isClear, sharedArea } from "play/pieces.js";
import {
  along,
  boxOf,
  dot,
  length,
  middleOf,
  minus,
  sides,
  sizeOf,
  withoutArcs,
} from "play/plane.js";

/**
 * @typedef {object} Hints What has been given away so far.
 * @property {Piece[]} places Where pieces go, the latest last.
 * @property {Piece[]} strays The player's pieces that are in the way, where they lay.
 */

/** @type {Hints} */
export const NO_HINTS = { places: [], strays: [] };

/** The square units of a piece that must lie on the figure, for it to be in the way. */
const ON_THE_FIGURE = 0.02;
/** The share of a figure's width or height, either side of its centre, that is called its middle. */
const MIDDLE = 0.12;
/** The tolerance, in units, for equal side lengths, and for a right angle's zero dot product. */
const ALIKE = 0.01;
/** Units above a piece's lowest corner within which another corner counts as level with it. */
const ON_THE_GROUND = 0.1;

/** @type {(place: Piece, pieces: Piece[]) => boolean} */
const isTaken = (place, pieces) => pieces.some((piece) => isAt(piece, place));

/** @type {(hints: Hints, pieces: Piece[]) => Hints} The hints not yet followed. */
export const unfollowed = ({ places, strays }, pieces) => ({
  places: places.filter((place) => !isTaken(place, pieces)),
  strays: strays.filter((place) => isTaken(place, pieces)),
});

/**
 * One more hint, for the solution that keeps most of the player's pieces and of the earlier hints.
 * @param {Hints} given @param {Piece[]} pieces @param {Shape} shape @param {PieceSet} set
 * @param {number[]} order Indexes of the stored solution's pieces, the most helpful first.
 * @returns {Hints}
 */
export function withNextHint(given, pieces, shape, set, order) {
  const laid = pieces.filter((piece) => isWithin(piece, shape));
  const count = (/** @type {Piece[]} */ some, /** @type {Piece} */ { kind }) =>
    some.filter((piece) => piece.kind === kind).length;
  const kept = (/** @type {Piece[]} */ found) => laid.filter((piece) => isTaken(piece, found));
  let solution = solutionFrom(laid, shape, set);
  const wanted = kept(solution);
  for (const place of given.places) {
    if (isClear(place, wanted) && count(wanted, place) < count(pieces, place)) wanted.push(place);
  }
  if (!wanted.every((place) => isTaken(place, solution))) {
    const steadier = solutionFrom(wanted, shape, set);
    if (kept(steadier).length >= kept(solution).length) solution = steadier;
  }

  const ranked = order.map((index) => shape.pieces[index]);
  const rank = (/** @type {Piece} */ place) => {
    const stored = ranked.findIndex((other) => isAt(place, other));
    return stored < 0 ? ranked.findIndex((other) => other.kind === place.kind) : stored;
  };
  const places = given.places.filter((place) => isTaken(place, solution));
  const open = solution.filter((place) => !isTaken(place, [...pieces, ...places]));
  return {
    places: [...places, ...open.sort((a, b) => rank(a) - rank(b)).slice(0, 1)],
    strays: pieces.filter(
      (piece) => !isTaken(piece, solution) && sharedArea(piece, shape.pieces) > ON_THE_FIGURE,
    ),
  };
}

/** Put into words the hints that the player has yet to follow.
 * @type {(hints: Hints, shape: Shape, set: PieceSet) => string} */
export function hintWords({ places, strays }, shape, set) {
  if (strays.length) {
    return plural("Move the piece with a cross.", "Move the pieces with a cross.", strays.length);
  }
  const piece = places.at(-1);
  if (!piece) return "";
  const words = { name: set.names[piece.kind], place: placeOf(piece, shape), pose: poseOf(piece) };
  return msg("Next piece: {name}. It goes {place}, {pose}.", words);
}

// The rest follows figures/hint_words.py, and a test checks that both give the same words.

/** @type {(way: Point) => number} Eighths of a turn from the right, rounded as in hint_words.py. */
const eighth = ([x, y]) => (Math.round((4 * Math.atan2(y, x)) / Math.PI + 0.001) + 8) % 8;

/** @type {(piece: Piece, shape: Shape) => string} */
function placeOf(piece, shape) {
  const box = boxOf(shape.outline.flat());
  const [across, up] = minus(centreOf(piece), middleOf(box)).map((offset, axis) =>
    Math.abs(offset) <= MIDDLE * sizeOf(box)[axis] ? 0 : Math.sign(offset),
  );
  if (!across && !up) return msg("in the middle");
  return [
    msg("on the right"),
    msg("at the top right"),
    msg("at the top"),
    msg("at the top left"),
    msg("on the left"),
    msg("at the bottom left"),
    msg("at the bottom"),
    msg("at the bottom right"),
  ][eighth([across, up])];
}

/** @type {(piece: Piece) => string} */
function poseOf({ points }) {
  const edges = sides(points).map(along);
  const longest = edges.filter((edge) => length(edge) >= Math.max(...edges.map(length)) - ALIKE);
  for (const [index, edge] of edges.length === 3 ? edges.entries() : []) {
    const next = edges[(index + 1) % 3];
    if (Math.abs(dot(edge, next)) <= ALIKE) {
      return msg("with its right angle pointing {way}", { way: wayOf(minus(edge, next)) });
    }
  }
  const [x, y] = longest[0];
  if (longest.length === 1) {
    return msg("with its longest side facing {way}", { way: wayOf([y, -x]) });
  }
  if (longest.every((edge) => eighth(edge) % 4 === eighth([x, y]) % 4)) {
    return [
      msg("with its long sides level"),
      msg("with its long sides rising to the right"),
      msg("with its long sides upright"),
      msg("with its long sides rising to the left"),
    ][eighth([x, y]) % 4];
  }
  const ground = boxOf(points).bottom + ON_THE_GROUND;
  const isLow = (/** @type {Point[]} */ side) => side.every((point) => point[1] <= ground);
  if (withoutArcs(points).edges.some(isLow)) return msg("flat on one side");
  return sides(points).some(isLow) ? msg("with its round side down") : msg("standing on a corner");
}

/** @type {(way: Point) => string} */
const wayOf = (way) =>
  [
    msgFor("direction", "right"),
    msgFor("direction", "up and to the right"),
    msgFor("direction", "up"),
    msgFor("direction", "up and to the left"),
    msgFor("direction", "left"),
    msgFor("direction", "down and to the left"),
    msgFor("direction", "down"),
    msgFor("direction", "down and to the right"),
  ][eighth(way)];
