// The Bring in screen: uploaded photos, drawings and PDFs, and the figures read or suggested.

/** @import { Ring } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Picture } from "./draft.js" */
/** @import { Fault } from "./server.js" */
/** @import { Figure, KnownSet } from "./workshop.js" */
import { button, field, icon, menu, row } from "play/controls.js";
import { div, fill, html, svg } from "play/dom.js";
import { language, msg, nameOf, plural } from "play/messages.js";
import { cell, pathOf, piecePath, silhouette, viewBoxOf } from "play/pictures.js";
import { cornersOf } from "play/pieces.js";
import { boxOf, middleOf, minus, plus, sizeOf, times } from "play/plane.js";
import { inMidTable, pictureImage } from "./design-backdrop.js";
import { blankDraft, draftOf } from "./draft.js";
import { checkBox, faultText } from "./notices.js";
import { Refusal } from "./server.js";
import { chooseFiles, upload } from "./uploads.js";
import {
  addToAddress,
  go,
  lastShown,
  learnOwnSets,
  setCalled,
  setChoices,
  showing,
} from "./workshop.js";

/**
 * @typedef {object} Offer A figure read from a file, or suggested for it.
 * @property {Figure} figure
 * @property {Ring[]} drawn The outline that the file shows, in the file's coordinates.
 * @property {Piece[]} over The pieces laid over that outline, in the same coordinates.
 * @property {number} page
 * @property {string} [libraryName] Its name in the library, if it is a library figure.
 */
/** The figures offered for one file, with the file's pictures by page number.
 * @typedef {{offers: Offer[], pictures: Record<number, Picture | null>, notes: string[]}} Offers */
/** @typedef {Offers & {failures: (Fault & {picture?: string})[], isArtwork: boolean}} Reading */

/** The uploaded files. They are kept, and reading continues, while another screen is open.
 * @type {Brought[]} */
const brought = [];
const results = div("brought");
/** Files are read one after another. */
let queue = Promise.resolve();
let split = false;

const chosenSet = () => setCalled(lastShown.read("set") ?? "");

/** Accept files that are dropped or pasted anywhere on the page. */
export function takeFiles() {
  /** @param {Event} event @param {DataTransfer | null} carried */
  function take(event, carried) {
    if (!carried?.files.length) return;
    event.preventDefault();
    if (showing.screen !== "bring") go("bring");
    bring([...carried.files]);
  }
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => take(event, event.dataTransfer));
  window.addEventListener("paste", (event) => take(event, event.clipboardData));
}

/** @param {File[]} files */
function bring(files) {
  const added = files.map((file) => new Brought(file));
  brought.unshift(...added);
  results.prepend(...added.map((each) => each.element));
  for (const each of added) each.read();
}

/** One uploaded file, and the section of the page that shows its results. */
class Brought {
  element = html("section");
  #stop = new AbortController();
  #set = chosenSet();
  #language = language();

  /** @param {File} file */
  constructor(file) {
    this.file = file;
  }

  /** Whether the piece set or the language has changed since the file was read. */
  get isOutdated() {
    return this.#set.key !== chosenSet().key || this.#language !== language();
  }

  read() {
    this.#stop.abort();
    this.#stop = new AbortController();
    const [stop, { name }] = [this.#stop, this.file];
    [this.#set, this.#language] = [chosenSet(), language()];
    this.#show(msg("Reading {name}…", { name }));
    queue = queue.then(() => this.#attempt(stop));
  }

  /** @param {AbortController} stop */
  async #attempt(stop) {
    const [{ file }, set] = [this, this.#set];
    const [{ name }, values] = [file, { set: JSON.stringify(set.record), split }];
    /** @type {Reading | undefined} */
    let reading;
    try {
      const doing = msg("Reading {name}…", { name });
      reading = await upload("bring_in/read", file, values, { doing, stop });
      if (!reading) return;
      if (reading.offers.length) return this.#showRead(reading);
      this.#show(msg("Looking for figures like {name}…", { name }));
      const suggesting = { doing: msg("Looking for figures like it…"), stop };
      this.#showSuggested(reading, await upload("bring_in/suggest", file, values, suggesting), set);
    } catch (error) {
      if (stop !== this.#stop) return;
      const faults = reading?.failures.length && !reading.isArtwork ? reading.failures : [];
      const refusal = error instanceof Refusal && !faults.length && faultText(error.fault);
      const again = row(button(msg("Try again"), "right", () => this.read()));
      const isFinal = error instanceof Refusal && error.fault.code !== "stopped";
      this.#show(name, div("panel", refusal, faults.map(failureView), !isFinal && again));
    }
  }

  /** @param {Reading} reading */
  #showRead({ offers, pictures, failures, notes }) {
    const title = plural(
      "This is what was read from {name}",
      "{count} figures were read from {name}",
      offers.length,
      { name: this.file.name },
    );
    const views = offers.map((offer) =>
      offerView(offer, pictures[offer.page], nameOf(offer.figure)),
    );
    this.#show(
      title,
      ...notes.map((text) => html("p", { class: "aside" }, text)),
      div("offers", views),
      failures.length > 0 && div("panel", failures.map(failureView)),
    );
  }

  /** Show suggestions for a file in which no tangram was read. The reasons start expanded for a
   * photo, but not for clip art, where no tangram is expected.
   * @param {Reading} reading @param {Offers} suggested @param {KnownSet} set */
  #showSuggested({ failures, isArtwork }, { offers, pictures, notes }, set) {
    const [{ name }, [picture]] = [this.file, Object.values(pictures)];
    const open = !isArtwork && failures.some((failure) => failure.picture);
    const why = html("summary", {}, msg("Why not?"));
    const views = offers.map((offer, index) => {
      const label = offer.libraryName
        ? msg("From the library: {name}", { name: offer.libraryName })
        : msg("Idea {number}", { number: index + 1 });
      return offerView(offer, picture, label, picture && underneath(offer, picture));
    });
    const trace = () => picture && blankDraft(set, inMidTable(picture)).open();
    this.#show(
      msg("No tangram was read in {name}, but these are like it", { name }),
      ...notes.map((text) => html("p", { class: "aside" }, text)),
      html("details", { open }, why, failures.map(failureView)),
      div("offers", views),
      picture && row(button(msg("Lay my own over the picture"), "design", trace)),
    );
  }

  /** @param {string} title @param {import("play/dom.js").Child[]} children */
  #show(title, ...children) {
    fill(this.element, html("h2", {}, title), children);
  }
}

/** @param {Fault & {picture?: string}} failure */
const failureView = (failure) =>
  div(
    "failure",
    faultText(failure),
    failure.picture && html("img", { src: failure.picture, alt: "" }),
  );

/** @param {Offer} offer @param {Picture | null} picture */
function overlay({ figure, drawn, over }, picture) {
  const box = boxOf([...cornersOf(over), ...drawn.flat()]);
  const viewBox = viewBoxOf(boxOf([middleOf(box)], 0.58 * Math.max(...sizeOf(box))));
  const original = picture
    ? pictureImage(picture)
    : svg("path", { class: "silhouette", d: pathOf(drawn) });
  const pieces = () => over.map((piece) => piecePath(piece, figure.set.colours));
  const lines = [svg("g", { class: "halo" }, pieces()), ...pieces()];
  return svg("svg", { class: "figure overlay", viewBox, "aria-hidden": "true" }, original, lines);
}

/** The picture, moved from the file's coordinates to the figure's.
 * @type {(offer: Offer, picture: Picture) => Picture} */
function underneath({ figure, over }, { url, corners }) {
  const [from, to] = [boxOf(cornersOf(over)), boxOf(cornersOf(figure.pieces))];
  const scale = sizeOf(to)[0] / sizeOf(from)[0];
  const moved = corners.map((at) => plus(middleOf(to), times(minus(at, middleOf(from)), scale)));
  return { url, corners: moved };
}

/** @type {(offer: Offer, picture: Picture | null, label: string, backdrop?: Picture | null) => HTMLElement} */
function offerView(offer, picture, label, backdrop) {
  const { figure } = offer;
  // A name in only one language is most likely the file's own, which may be in any language.
  const isTranslated = Object.keys(figure.names).length > 1;
  const names = isTranslated ? figure.names : { [language()]: nameOf(figure) };
  const onclick = () =>
    draftOf(figure, { names, themes: figure.themes, unsaved: true }, backdrop).open();
  const faces = div("faces", overlay(offer, picture), cell(silhouette(figure.outline)));
  const pick = html("span", { class: "pick" }, msg("Adjust and name"), icon("next"));
  const caption = row(html("span", { class: "display" }, label), pick);
  return html("button", { class: "offer panel", onclick }, faces, caption);
}

/** @type {import("./main.js").Screen} */
export async function bringInScreen(values) {
  /** @param {string} set */
  function chooseSet(set) {
    lastShown.write("set", set);
    addToAddress(values, { set });
    for (const each of brought) if (each.isOutdated) each.read();
  }

  /** @param {any} event */
  function chooseSplit(event) {
    split = event.target.checked;
    for (const each of brought) each.read();
  }

  await learnOwnSets();
  chooseSet(setCalled(values.get("set") ?? chosenSet().key).key);
  const about = msg(
    "A photo of your own pieces, a drawing or a PDF. If it is not a tangram, you get tangrams that look like it. Nothing leaves this computer.",
  );
  const several = checkBox("split", msg("It shows several figures"), split);
  several.box.addEventListener("change", chooseSplit);
  const zone = div(
    "zone",
    div(
      "",
      html("h2", {}, msg("Drop or paste a picture here")),
      html("p", { class: "aside" }, about),
    ),
    chooseFiles(msg("Choose a file"), bring, { class: "main", multiple: true }),
    row(
      field(msg("Piece set"), menu(setChoices(), chosenSet().key, chooseSet, { id: "set" })),
      several.label,
    ),
  );
  return div("page bring", html("header", {}, html("h1", {}, msg("Bring in"))), zone, results);
}
