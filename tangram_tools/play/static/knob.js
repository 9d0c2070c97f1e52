// The knob by which the selected piece is turned.

/** @import { Box, Point } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
import { set, svg } from "play/dom.js";
import { centreOf, isClear } from "play/pieces.js";
import { DEGREE, dot, heading, isIn, minus, plus, times } from "play/plane.js";

/** The knob's radius, and the gap from its centre to its piece, in pixels. */
const KNOB = { radius: 15, gap: 24 };
/** The directions from its piece in which the knob may lie, in degrees, the best first. */
const KNOB_WAYS = [90, 45, 135, 0, 180, -45, -135, -90];
const KNOB_ARROW = "M.45-.5v.36H.1M.42-.16A.46.46 0 1 0 .42.2";

/** Make the knob. Its touch target is a finger wide, larger than its visible circle. */
export const newKnob = () =>
  svg(
    "g",
    { class: "knob" },
    svg("circle", { r: KNOB.gap / KNOB.radius, class: "target" }),
    svg("circle", { r: 1 }),
    svg("path", { d: KNOB_ARROW }),
  );

/** Put the knob beside a piece, in view, and if possible where it hides no other piece.
 * @type {(knob: Element, piece: Piece, others: Piece[], view: Box, pixel: number) => void} */
export function placeKnob(knob, piece, others, view, pixel) {
  const centre = centreOf(piece);
  const places = KNOB_WAYS.map((degrees) => {
    const way = heading(degrees * DEGREE);
    const out = Math.max(...piece.points.map((point) => dot(minus(point, centre), way)));
    return plus(centre, times(way, out + KNOB.gap * pixel));
  });
  const disc = (/** @type {Point} */ at) =>
    [0, 90, 180, 270].map((degrees) => plus(at, heading(degrees * DEGREE, KNOB.gap * pixel)));
  const seen = places.filter((at) => disc(at).every((point) => isIn(point, view)));
  const clear = seen.find((at) => isClear({ kind: "", points: disc(at) }, others));
  const [x, y] = clear ?? seen[0] ?? places[0];
  set(knob, { transform: `translate(${x} ${-y}) scale(${KNOB.radius * pixel})` });
}
