// A piece that is laid between two others can snap to only one, and may leave a crack too thin to
// see beside the other. So any separate group of pieces that is that near is pulled in to close it.

/** @import { Piece } from "play/pieces.js" */
import { centreOf, isClear, shifted, TOUCHING } from "play/pieces.js";
import { distance, minus, nearestOn, sides } from "play/plane.js";
import { landings } from "play/snap.js";

/** @type {(a: Piece, b: Piece) => boolean} */
const hasCornerOn = (a, b) =>
  a.points.some((p) => sides(b.points).some((s) => distance(p, nearestOn(p, s)) <= TOUCHING));

/** The piece and all the pieces joined to it, directly or through others.
 * @type {(piece: Piece, pieces: Piece[]) => Piece[]} */
function partOf(piece, pieces) {
  const part = new Set([piece]);
  for (const a of part) {
    for (const b of pieces) if (hasCornerOn(a, b) || hasCornerOn(b, a)) part.add(b);
  }
  return [...part];
}

/** The pieces, with each separate part that is within reach of the one at `index` snapped to it.
 * @type {(pieces: Piece[], index: number, reach: number) => Piece[]} */
export function gathered(pieces, index, reach) {
  const others = partOf(pieces[index], pieces);
  for (const loose of pieces.filter((piece) => !others.includes(piece))) {
    const part = partOf(loose, pieces);
    const rest = pieces.filter((piece) => !part.includes(piece));
    for (const landing of landings(loose, { others, reach, twist: 0 })) {
      const shift = minus(centreOf(landing.piece), centreOf(loose));
      const moved = pieces.map((piece) => (part.includes(piece) ? shifted(piece, shift) : piece));
      const fits = moved.every((piece) => rest.includes(piece) || isClear(piece, rest));
      const joins = partOf(moved[index], moved).length > others.length;
      if (fits && joins) return gathered(moved, index, reach);
    }
  }
  return pieces;
}
