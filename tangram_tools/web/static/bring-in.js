// Bring in: a photo, drawing or PDF, and the figures read from it or suggested for it.

/** @import { Ring } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Backdrop } from "./draft.js" */
/** @import { Fault } from "./server.js" */
/** @import { Figure } from "./shop.js" */
import { button, field, icon, menu, row } from "play/controls.js";
import { div, fill, html, svg } from "play/dom.js";
import { language, msg, nameOf, plural } from "play/messages.js";
import { cell, pathOf, piecePath, silhouette, viewBoxOf } from "play/pictures.js";
import { cornersOf } from "play/pieces.js";
import { boxOf, middleOf, minus, plus, sizeOf, times } from "play/plane.js";
import { backdropImage, inMidTable } from "./design-backdrop.js";
import { blank, design, draftOf } from "./draft.js";
import { faultText } from "./notices.js";
import { oneAtATime, Refusal } from "./server.js";
import { go, setCalled, setChoices, showing } from "./shop.js";
import { chooseFile, upload } from "./uploads.js";

/** @typedef {{figure: Figure, drawn: Ring[], over: Piece[], picture: number}} Offer
 * What was `drawn`, and the pieces `over` it, are in the file's own coordinates. */
/** @typedef {{offers: Offer[], pictures: Record<number, Backdrop | null>}} Offers */
/** @typedef {Offers & {failures: (Fault & {picture?: string})[], notes: string[]}} Reading */

/** It outlasts a visit to another screen, so that the reading goes on meanwhile. */
const state = {
  /** @type {File | null} */ file: null,
  /** @type {Reading | null} */ read: null,
  /** @type {Offers | null} */ suggested: null,
  /** @type {Fault | null} */ fault: null,
  set: "",
  split: false,
};
const results = div("brought");
const next = oneAtATime();

/** Take a file that is dropped or pasted anywhere on the page. */
export function takeFiles() {
  /** @param {Event} event @param {DataTransfer | null} carried */
  function take(event, carried) {
    const [file] = carried?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (showing.screen !== "bring") go("bring");
    bring(file);
  }
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => take(event, event.dataTransfer));
  window.addEventListener("paste", (event) => take(event, event.clipboardData));
}

/** @param {File | null} file */
async function bring(file) {
  if (!file) return;
  Object.assign(state, { file, read: null, suggested: null, fault: null });
  const [stop, values] = [next(), { set: JSON.stringify(setCalled(state.set).record) }];
  draw();
  try {
    const reading = { doing: msg("Reading {name}…", { name: file.name }), stop };
    state.read = await upload("bring_in/read", file, { ...values, split: state.split }, reading);
    draw();
    if (state.read?.offers.length) return;
    const suggesting = { doing: msg("Looking for figures like it…"), stop };
    state.suggested = await upload("bring_in/suggest", file, values, suggesting);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isTold = state.read?.failures.some(({ cause }) => cause === error.fault.cause);
    state.fault = isTold ? null : error.fault;
  }
  draw();
}

/** @param {Offer} offer @param {Backdrop | null} picture */
function overlay({ figure, drawn, over }, picture) {
  const box = boxOf([...cornersOf(over), ...drawn.flat()]);
  const viewBox = viewBoxOf(boxOf([middleOf(box)], 0.58 * Math.max(...sizeOf(box))));
  const original = picture
    ? backdropImage(picture)
    : svg("path", { class: "silhouette", d: pathOf(drawn) });
  const pieces = () => over.map((piece) => piecePath(piece, figure.set.colours));
  const lines = [svg("g", { class: "halo" }, pieces()), ...pieces()];
  return svg("svg", { class: "figure overlay", viewBox, "aria-hidden": "true" }, original, lines);
}

/** The picture, taken to the figure's units. @param {Offer} offer @param {Backdrop} picture */
function underneath({ figure, over }, { url, box }) {
  const [from, to] = [boxOf(cornersOf(over)), boxOf(cornersOf(figure.pieces))];
  const scale = sizeOf(to)[0] / sizeOf(from)[0];
  const moved = (/** @type {number} */ x, /** @type {number} */ y) =>
    plus(middleOf(to), times(minus([x, y], middleOf(from)), scale));
  return { url, box: boxOf([moved(box.left, box.top), moved(box.right, box.bottom)]) };
}

/** @param {Offers} found @param {boolean} areSuggestions */
function offerViews({ offers, pictures }, areSuggestions) {
  const views = offers.map((offer, index) => {
    const [{ figure }, picture] = [offer, pictures[offer.picture]];
    const backdrop = areSuggestions && picture ? underneath(offer, picture) : null;
    // A name in one language is most likely the file's own, which the user is about to replace.
    const names =
      Object.keys(figure.names).length > 1 ? figure.names : { [language()]: nameOf(figure) };
    const onclick = () => design(draftOf(figure, { backdrop, names, unsaved: true }));
    const name = areSuggestions ? msg("Idea {number}", { number: index + 1 }) : nameOf(figure);
    const faces = div("faces", overlay(offer, picture), cell(silhouette(figure.outline)));
    const pick = html("span", { class: "pick" }, msg("Adjust and name"), icon("next"));
    const caption = row(html("span", { class: "display" }, name), pick);
    return html("button", { class: "offer panel", onclick }, faces, caption);
  });
  return div("offers", views);
}

function draw() {
  const { file, read, suggested, fault } = state;
  const failures = (read?.failures ?? []).map((failure) => {
    const shown = failure.picture && html("img", { src: failure.picture, alt: "" });
    return div("failure", faultText(failure), shown);
  });
  const picture = suggested?.pictures[0];
  const trace = () =>
    picture && design({ ...blank(setCalled(state.set)), backdrop: inMidTable(picture) });
  const count = read?.offers.length ?? 0;
  const open = read?.failures.some((failure) => failure.picture);
  const why = html("details", { open }, html("summary", {}, msg("Why not?")), failures);
  fill(
    results,
    fault && div("panel", faultText(fault)),
    count > 0 &&
      html(
        "h2",
        {},
        plural(
          "This is what was read from {name}",
          "{count} figures were read from {name}",
          count,
          { name: file?.name ?? "" },
        ),
      ),
    read?.notes.map((note) => html("p", { class: "aside" }, note)),
    read && count > 0 && offerViews(read, false),
    suggested &&
      html(
        "h2",
        {},
        msg("No tangram was read in {name}, but these are like it", { name: file?.name ?? "" }),
      ),
    suggested ? why : failures.length > 0 && div("panel", failures),
    suggested && offerViews(suggested, true),
    picture && row(button(msg("Lay my own over the picture"), "design", trace)),
  );
}

export function bringInScreen() {
  /** @param {Partial<typeof state>} changes */
  const again = (changes) => bring(Object.assign(state, changes).file);
  const onchange = (/** @type {any} */ event) => again({ split: event.target.checked });
  const split = html("input", { type: "checkbox", checked: state.split, onchange });
  const sets = menu(setChoices(), state.set, (set) => again({ set }));
  const zone = div(
    "zone",
    div(
      "",
      html("h2", {}, msg("Drop or paste a picture here")),
      html(
        "p",
        { class: "aside" },
        msg(
          "A photo of your own pieces, a drawing or a PDF. If it is not a tangram, you get tangrams that look like it. Nothing leaves this computer.",
        ),
      ),
    ),
    chooseFile(msg("Choose a file"), bring, "main"),
    row(
      field(msg("Piece set"), sets),
      html("label", { class: "check" }, split, msg("It shows several figures")),
    ),
  );
  draw();
  return div("page bring", html("header", {}, html("h1", {}, msg("Bring in"))), zone, results);
}
