// The faint picture over which a figure can be laid. It can be dragged and resized.

/** @import { Board } from "play/board.js" */
/** @import { Point } from "play/plane.js" */
/** @import { Draft, Picture } from "./draft.js" */
import { button, row } from "play/controls.js";
import { fill, html, set, svg } from "play/dom.js";
import { follow } from "play/hands.js";
import { msg } from "play/messages.js";
import { ground } from "play/pictures.js";
import { distance, mean, minus, plus, times } from "play/plane.js";
import { chooseFiles, upload } from "./uploads.js";

/** The default length of a picture's longer side, and its limits, in units. */
const SIZE = { usual: 5.8, least: 2, most: 16 };
/** How far each arrow key moves the picture, in units. @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};

/** The SVG transform that maps a unit square onto a picture's corners, flipping y for the screen.
 * @param {Point[]} corners */
function transformTo([topLeft, topRight, bottomLeft]) {
  const columns = [minus(topRight, topLeft), minus(bottomLeft, topLeft), topLeft];
  return `matrix(${columns.flatMap(([x, y]) => [x, -y])})`;
}

/** @param {Picture} picture */
export function pictureImage({ url, corners }) {
  const place = {
    width: 1,
    height: 1,
    preserveAspectRatio: "none",
    transform: transformTo(corners),
  };
  return svg("image", { class: "backdrop", href: url, ...place });
}

/** @type {(corners: Point[]) => number} */
const longerSide = ([corner, ...others]) => Math.max(...others.map((at) => distance(at, corner)));
/** @type {(corners: Point[]) => Point} */
const middle = (corners) => mean(corners.slice(1));

/** @type {(corners: Point[], size: number, centre?: Point) => Point[]} */
const resized = (corners, size, centre = middle(corners)) =>
  corners.map((at) => plus(centre, times(minus(at, middle(corners)), size / longerSide(corners))));

/** @type {(picture: Picture) => Picture} */
export const inMidTable = ({ url, corners }) => ({
  url,
  corners: resized(corners, SIZE.usual, [0, 0]),
});

/** Show the draft's picture on the board. Returns the controls for it.
 * @param {Draft} draft @param {Board} board @param {AbortSignal} left */
export function backdropTools(draft, board, left) {
  const [tools, layer] = [row(), svg("g")];
  board.under.append(ground(), layer);
  const slider = html("input", { type: "range", min: SIZE.least, max: SIZE.most, step: 0.05 });
  const corners = () => draft.kept.layout.backdrop?.corners ?? [];
  /** The index of the picture on the board: undefined if it has none, null before the first draw.
   * @type {number | undefined | null} */
  let shown = null;

  /** @param {Point[]} place */
  function preview(place) {
    const image = layer.firstElementChild;
    if (image) set(image, { transform: transformTo(place) });
  }

  /** @param {Point[]} place */
  function put(place) {
    const { backdrop } = draft.kept.layout;
    if (backdrop) draft.move({ backdrop: { ...backdrop, corners: place } });
  }

  /** @param {PointerEvent} down */
  function onpointerdown(down) {
    if (down.button) return;
    const from = board.pointAt(down.clientX, down.clientY);
    const held = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      corners().map((at) => plus(at, minus(board.pointAt(clientX, clientY), from)));
    follow(board.element, down, {
      move: (event) => preview(held(event)),
      drop: (event) => put(held(event)),
      tap: () => preview(corners()),
      cancel: () => preview(corners()),
    });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    event.stopPropagation(); // or the board would move its selected piece too
    put(corners().map((at) => plus(at, ARROWS[event.key])));
  }

  /** @param {File[]} files */
  async function trace([file]) {
    const doing = msg("Reading {name}…", { name: file.name });
    const { url, corners } = inMidTable(await upload("bring_in/picture", file, {}, { doing }));
    const { pictures } = draft.kept;
    draft.move(
      { backdrop: { picture: pictures.length, corners } },
      { pictures: [...pictures, url] },
    );
  }

  function show() {
    const { layout, pictures } = draft.kept;
    const { backdrop } = layout;
    if (backdrop?.picture !== shown)
      replace(backdrop && { ...backdrop, url: pictures[backdrop.picture] });
    shown = backdrop?.picture;
    if (!backdrop) return;
    preview(backdrop.corners);
    slider.valueAsNumber = longerSide(backdrop.corners);
  }

  /** @param {Picture | null} picture */
  function replace(picture) {
    const how = msg("Drag the picture to move it.");
    const handle = { tabindex: 0, role: "button", "aria-label": how, onpointerdown, onkeydown };
    fill(layer, picture && fill(set(pictureImage(picture), handle), svg("title", {}, how)));
    if (!picture) return fill(tools, chooseFiles(msg("Trace a picture"), trace));
    const size = html("label", { class: "slider" }, msg("Picture size"), slider);
    const remove = () => draft.move({ backdrop: null });
    return fill(tools, size, button(msg("Remove the picture"), "bin", remove, { class: "bare" }));
  }

  set(slider, {
    oninput: () => preview(resized(corners(), slider.valueAsNumber)),
    onchange: () => put(resized(corners(), slider.valueAsNumber)),
  });
  draft.addEventListener("change", show, { signal: left });
  show();
  return tools;
}
