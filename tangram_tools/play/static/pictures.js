// Small pictures of figures, and of the colours of a deck.

/** @import { Box, Ring } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
import { html, svg } from "play/dom.js";
import { cornersOf } from "play/pieces.js";
import { boxOf, middleOf, sizeOf } from "play/plane.js";

/**
 * @typedef {object} Colour One face of the die.
 * @property {string} id
 * @property {string} name
 * @property {string} fill
 * @property {string} ink A colour that is legible on `fill`.
 * @property {string} symbol An SVG path, 100 wide and centred on the origin.
 */

/** A picture's least width, in units, so that compact figures are not drawn larger than others. */
const LEAST_SPAN = 4.6;

/** @type {(rings: Ring[]) => string} SVG path data, with y flipped to point down. */
export const pathOf = (rings) =>
  rings.map((ring) => `M${ring.map(([x, y]) => `${x.toFixed(4)} ${(-y).toFixed(4)}`)}Z`).join("");

/** @type {(box: Box) => string} */
export const viewBoxOf = (box) => [box.left, -box.top, ...sizeOf(box)].join(" ");

/** @type {(ring: Ring, children: SVGElement[]) => SVGSVGElement} */
function framed(ring, children) {
  const box = boxOf(ring);
  const viewBox = viewBoxOf(boxOf([middleOf(box)], 0.52 * Math.max(LEAST_SPAN, ...sizeOf(box))));
  return svg("svg", { class: "figure", viewBox, "aria-hidden": "true" }, children);
}

/** @param {Ring[]} outline */
export const silhouette = (outline) =>
  framed(outline.flat(), [svg("path", { class: "silhouette", d: pathOf(outline) })]);

/** @type {(piece: Piece, colours?: Record<string, string>) => SVGPathElement} White by default. */
export const piecePath = ({ kind, points }, colours) =>
  svg("path", { class: "cut", d: pathOf([points]), fill: colours?.[kind] ?? "#fff" });

/** @param {Piece[]} pieces @param {Record<string, string>} [colours] */
export const solution = (pieces, colours) =>
  framed(
    cornersOf(pieces),
    pieces.map((piece) => piecePath(piece, colours)),
  );

/** @param {Colour} colour */
export const symbol = (colour) =>
  svg(
    "svg",
    { class: "symbol", viewBox: "-55 -55 110 110", role: "img", "aria-label": colour.name },
    svg("path", { d: colour.symbol }),
  );

/** @type {<E extends HTMLElement>(element: E, colour?: Colour) => E} */
export function tinted(element, colour) {
  if (colour) element.style.setProperty("--tint", colour.fill);
  if (colour) element.style.setProperty("--on-tint", colour.ink);
  return element;
}

/** A background drawn in SVG. A browser's forced dark mode darkens CSS backgrounds, which would
 * leave a dark silhouette on a dark ground. */
export const ground = () =>
  svg("rect", { class: "ground", x: -999, y: -999, width: 1998, height: 1998 });

/** A figure as a card shows it: on its colour, with that colour's symbol.
 * @param {SVGElement} picture @param {Colour} [colour] */
export function cell(picture, colour) {
  const back = svg("svg", { class: "back", "aria-hidden": "true" }, ground());
  return tinted(html("span", { class: "cell" }, back, picture, colour && symbol(colour)), colour);
}
