// The faint picture over which a figure can be laid.

/** @import { Backdrop } from "./draft.js" */
import { button, row } from "play/controls.js";
import { fill, html, svg } from "play/dom.js";
import { msg } from "play/messages.js";
import { boxOf, middleOf, minus, plus, sizeOf, times } from "play/plane.js";
import { change, draft } from "./draft.js";
import { chooseFile, upload } from "./uploads.js";

/** Units along a picture's longer side. */
const SIZE = { usual: 5.8, least: 2, most: 16 };

/** @param {Backdrop} backdrop */
export function backdropImage({ url, box }) {
  const [width, height] = sizeOf(box);
  const place = { x: box.left, y: -box.top, width, height, preserveAspectRatio: "none" };
  return svg("image", { class: "backdrop", href: url, ...place });
}

/** @type {(backdrop: Backdrop, size: number) => Backdrop} About its middle. */
function resized({ url, box }, size) {
  const half = times(sizeOf(box), size / Math.max(...sizeOf(box)) / 2);
  return { url, box: boxOf([minus(middleOf(box), half), plus(middleOf(box), half)]) };
}

/** @type {(picture: Backdrop) => Backdrop} */
export const inMidTable = ({ url, box }) =>
  resized({ url, box: boxOf([times(sizeOf(box), -0.5), times(sizeOf(box), 0.5)]) }, SIZE.usual);

/** @param {SVGGElement} layer @param {() => void} onResize */
export function backdropTools(layer, onResize) {
  const tools = row();
  const draw = () => fill(layer, draft.backdrop && backdropImage(draft.backdrop));

  /** @param {Backdrop | null} backdrop */
  function use(backdrop) {
    change({ backdrop, unsaved: draft.unsaved });
    draw();
  }

  /** @param {Backdrop | null} backdrop */
  function replace(backdrop) {
    use(backdrop);
    show();
    onResize();
  }

  /** @param {File} file */
  async function open(file) {
    const doing = msg("Reading {name}…", { name: file.name });
    replace(inMidTable(await upload("bring_in/picture", file, {}, { doing })));
  }

  function show() {
    const { backdrop } = draft;
    if (!backdrop) return fill(tools, chooseFile(msg("Trace a picture"), open));
    const slider = html("input", {
      type: "range",
      min: SIZE.least,
      max: SIZE.most,
      step: 0.05,
      value: Math.max(...sizeOf(backdrop.box)),
      oninput: (event) => use(resized(backdrop, event.target.valueAsNumber)),
    });
    const size = html("label", { class: "slider" }, msg("Picture size"), slider);
    const remove = () => replace(null);
    return fill(tools, size, button(msg("Remove the picture"), "bin", remove, { class: "bare" }));
  }

  draw();
  return show();
}
