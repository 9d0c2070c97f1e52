// Icons, and the controls that every screen is made of.

/** @import { Attributes, Child } from "play/dom.js" */
import { div, html, svg } from "play/dom.js";
import { msg } from "play/messages.js";

/** Each icon as an SVG path, to be stroked on a 24 by 24 grid. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  left: "M4 4v5h5M4.6 9A8 8 0 1 1 4.5 14.5",
  right: "M20 4v5h-5M19.4 9A8 8 0 1 0 19.5 14.5",
  flip: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h3",
  magnet: "M5 4h4v8a3 3 0 0 0 6 0V4h4v8a7 7 0 0 1-14 0zM5 8h4M15 8h4",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  again: "M4 11l7-7v7zM14 4h6v6h-6zM4 20l3-5h6l-3 5zM15 20l5-6v6z",
  check: "M4 13l5 5L20 7",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  play: "M7 4l13 8-13 8z",
  design: "M4 4h16v16H4zM4 4l16 16M4 20l8-8M12 4l8 8",
  picture: "M3 5h18v14H3zM3 17l6-6 5 5 3-3 4 4M16 9h.1",
  library: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  deck: "M9 3h11v15H9zM5 7v14h11",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  pin: "M9 3h6l-1 6 4 5H6l4-5zM12 14v7",
  balance: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  whole: "M9 15l3-6 3 6zM20 4v5h-5M19.4 9A8 8 0 1 0 19.5 14.5",
  mirror: "M12 3v3M12 10v4M12 18v3M8 8l-4 4 4 4M16 8l4 4-4 4",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h.1",
  warning: "M12 3l10 17H2zM12 10v4M12 17h.1",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

/** @param {string} label @param {Icon | null} picture @param {() => unknown} onclick
 * @param {Attributes} more */
export const button = (label, picture, onclick, more = {}) =>
  html(
    "button",
    { type: "button", onclick, ...more },
    picture && icon(picture),
    html("span", {}, label),
  );

/** A button of a tool bar: its label is small, and lies under its icon.
 * @type {typeof button} */
export const tool = (label, picture, onclick, more = {}) =>
  button(label, picture, onclick, { class: "tool", ...more });

/** @type {(label: string, control: Child) => HTMLLabelElement} */
export const field = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);

/** @typedef {[value: string, label: string]} Choice */

/** @param {Choice[]} choices @param {string} chosen @param {(value: string) => unknown} onChoose
 * @param {Attributes} more */
export function menu(choices, chosen, onChoose, more = {}) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", { onchange: (event) => onChoose(event.target.value), ...more }, options);
}

let groups = 0;

/** A row of radio buttons, shown as one segmented control.
 * @type {(label: string, choices: Choice[], chosen: string, onChoose: (value: string) => unknown) => HTMLElement} */
export function segments(label, choices, chosen, onChoose) {
  const name = `segments-${groups++}`;
  const options = choices.map(([value, text]) => {
    const onchange = () => onChoose(value);
    const input = html("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange,
    });
    return html("label", {}, input, html("span", {}, text));
  });
  return html("div", { class: "segments", role: "radiogroup", "aria-label": label }, options);
}

/** @param {number} level */
export function levelDots(level) {
  const dots = [1, 2, 3, 4, 5].map((each) => html("i", { class: each <= level && "on" }));
  const label = msg("Level {level} of 5", { level });
  return html("span", { class: "level", role: "img", "aria-label": label, title: label }, dots);
}

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const row = (...children) => div("row", ...children);
