// Searching for figures, and the grid of results (the "wall").

/** @import { Choice } from "play/controls.js" */
/** @import { Colour } from "play/pictures.js" */
/** @import { Entry, Own } from "./workshop.js" */
import { field, levelDots, menu } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, silhouette, tinted } from "play/pictures.js";
import { oneAtATime } from "./server.js";
import {
  libraryFigures,
  onFolderChange,
  ownFiles,
  setChoices,
  themeChoices,
  themeName,
} from "./workshop.js";

/** @typedef {{text: string, theme: string, level: string, set: string}} Search */

/** How many tiles are added each time the end of the grid comes into view. */
const BATCH = 72;
/** Milliseconds to wait for the user's figures before showing the library, to avoid a layout
 * jump. */
const WAIT = 600;
/** Plural endings in the page's languages, each with the singular ending that replaces it. */
const PLURALS = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["ves", "f"],
  ["ves", "fe"],
  ["x", ""],
  ["aux", "al"],
  ["ces", "z"],
  ["e", ""],
  ["n", ""],
  ["en", ""],
  ["er", ""],
];

/** Split text into words, without case, accents or punctuation. An apostrophe does not split a
 * word, so “leas” finds “Léa’s”.
 * @type {(text: string) => string[]} */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/['’‘ʼ`´]/g, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("œ", "oe")
    .replaceAll("ß", "ss")
    .match(/[\p{L}\p{N}\p{Extended_Pictographic}]+/gu) ?? [];

/** The singular forms that a word could have, if it is a plural.
 * @type {(word: string) => string[]} */
const singulars = (word) =>
  PLURALS.filter(([ending]) => word.endsWith(ending) && word.length >= ending.length + 2).map(
    ([ending, singular]) => word.slice(0, -ending.length) + singular,
  );

/** The entries that match a search, exact names first. Each word typed must be part of a name or a
 * theme, or the plural of a word in one.
 * @type {(entries: Entry[], search: Search) => Entry[]} */
function matching(entries, { text, theme, level, set }) {
  const typed = wordsOf(text);
  /** @param {Entry} entry */
  function isFound({ names, themes }) {
    const all = [...Object.values(names), ...themes.map(themeName)].join(" ");
    const words = [...wordsOf(all), ...wordsOf(all.replace(/['’]/g, " "))];
    return typed.every((word) => {
      const stems = singulars(word);
      return words.some((each) => each.includes(word) || stems.includes(each));
    });
  }
  const whole = typed.join(" ");
  const isNamed = (/** @type {Entry} */ entry) =>
    Number([whole, ...singulars(whole)].includes(wordsOf(nameOf(entry)).join(" ")));
  const allowed = entries
    .filter((entry) => (!theme || entry.themes.includes(theme)) && (!set || entry.set === set))
    .filter((entry) => !level || entry.level === Number(level));
  return whole ? allowed.filter(isFound).sort((a, b) => isNamed(b) - isNamed(a)) : allowed;
}

/** @param {Entry} entry @param {Colour} [colour] */
export function tileOf(entry, colour) {
  const picture = tinted(cell(silhouette(entry.outline)), colour);
  const name = html("span", { class: "name" }, nameOf(entry));
  const attributes = { class: "tile", type: "button", "data-key": entry.key };
  return html("button", attributes, picture, name, entry.level > 0 && levelDots(entry.level));
}

/** @type {(entries: Entry[], tile: (entry: Entry) => HTMLElement, atLeast: number) => HTMLElement} */
function wall(entries, tile, atLeast) {
  const element = div("wall");
  const watcher = new IntersectionObserver(
    (seen) => seen.some((each) => each.isIntersecting) && grow(BATCH),
    { rootMargin: "400px" },
  );
  /** @param {number} more */
  function grow(more) {
    const shown = element.childElementCount;
    element.append(...entries.slice(shown, shown + more).map(tile));
    watcher.disconnect();
    if (element.lastElementChild && element.childElementCount < entries.length) {
      watcher.observe(element.lastElementChild);
    }
  }
  grow(Math.max(BATCH, atLeast));
  return element;
}

/**
 * Build a search box with filters and results. The library is shown first; the user's figures are
 * added above it once read, and their levels once rated. The results follow changes to the folder.
 * The returned `redraw` rebuilds the tiles.
 * @param {Search} search Updated in place as the user types.
 * @param {(entry: Entry) => HTMLElement} tile
 * @param {(keyof Search)[]} menus The filters to offer beside the search box.
 * @param {AbortSignal} left
 * @param {{onRead?: (own: Own) => unknown, onSearch?: () => unknown}} [listeners]
 */
export async function finder(search, tile, menus, left, { onRead, onSearch } = {}) {
  const mine = { title: msg("My figures"), entries: /** @type {Entry[]} */ ([]), element: div("") };
  const library = { title: msg("Library"), entries: await libraryFigures(), element: div("") };
  const nothing = msg("No figure matches. Try fewer words, or set a menu back to “Any”.");
  const none = html("p", { class: "empty" }, nothing);
  const results = div("results", mine.element, library.element, none);
  const next = oneAtATime();

  /** @param {boolean} rated @returns {Promise<unknown>} */
  async function readOwn(rated) {
    const own = await ownFiles(rated, next());
    onRead?.(own);
    if (JSON.stringify(own.figures) !== JSON.stringify(mine.entries)) {
      mine.entries = own.figures;
      offer();
      show([mine], true);
    }
    return !rated && own.figures.some((entry) => !entry.level) && readOwn(true);
  }

  /** Redraw these groups of results. `asLong` keeps as many tiles as before, so that the scroll
   * position holds.
   * @param {(typeof mine)[]} shelves @param {boolean} asLong */
  function show(shelves, asLong) {
    for (const { title, entries, element } of shelves) {
      const some = matching(entries, search);
      const heading = html("h2", {}, title, " ", html("span", { class: "aside" }, some.length));
      const atLeast = asLong ? element.querySelectorAll(".tile").length : 0;
      fill(element, some.length ? [heading, wall(some, tile, atLeast)] : []);
    }
    none.hidden = Boolean(results.querySelector(".tile"));
  }

  /** @param {keyof Search} what @param {string} value */
  function narrow(what, value) {
    search[what] = value;
    onSearch?.();
    show([mine, library], false);
  }

  function offer() {
    const all = [...mine.entries, ...library.entries];
    const levels = [1, 2, 3, 4, 5];
    /** @type {Record<string, [string, Choice[]]>} */
    const offers = {
      theme: [msg("Theme"), themeChoices(all)],
      level: [
        msg("Level"),
        levels.map((level) => [String(level), msg("Level {level} of 5", { level })]),
      ],
      set: [
        msg("Piece set"),
        setChoices().filter(([key]) => all.some((entry) => entry.set === key)),
      ],
    };
    menus.forEach((what, index) => {
      const [[label, choices], chosen] = [offers[what], search[what]];
      // Offer a filter from the URL even if no figure has it, to explain the empty results.
      const isMissing = chosen && !choices.some(([value]) => value === chosen);
      if (isMissing) choices.push(setChoices().find(([key]) => key === chosen) ?? [chosen, chosen]);
      const choose = (/** @type {string} */ value) => narrow(what, value);
      const control = menu([["", msg("Any")], ...choices], chosen, choose, { id: `by-${what}` });
      fill(filters[index], field(label, control));
    });
  }

  const filters = menus.map(() => div(""));
  const oninput = (/** @type {any} */ event) => narrow("text", event.target.value);
  const box = html("input", { type: "search", id: "search", value: search.text, oninput });
  left.addEventListener("abort", next);
  onFolderChange(left, () => readOwn(false));
  offer();
  show([mine, library], false);
  await new Promise((done) => {
    readOwn(false).finally(() => done(null));
    setTimeout(done, WAIT);
  });
  return {
    element: div("finder", div("filters", field(msg("Search"), box), filters), results),
    redraw: () => show([mine, library], true),
  };
}
