// Searching among figures, and the wall of those that are found.

/** @import { Choice } from "play/controls.js" */
/** @import { Entry, Own } from "./shop.js" */
import { field, levelDots, menu } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, silhouette, tinted } from "play/pictures.js";
import { libraryFigures, ownFiles, setChoices, shop, themeChoices, themeName } from "./shop.js";

/** @typedef {{text: string, theme: string, level: string, set: string}} Search */

/** Tiles that are made at a time, as the end of the wall comes into view. */
const BATCH = 72;
/** Milliseconds that the library waits for the user's figures, so that the wall does not jump. */
const WAIT = 1000;

/** @type {(text: string) => string} Without case or accents. */
const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("œ", "oe");

/** @type {(entries: Entry[], search: Search) => Entry[]} */
function matching(entries, { text, theme, level, set }) {
  const words = plain(text).split(/[\s-]+/);
  const says = (/** @type {Entry} */ { names, themes }) =>
    plain([...Object.values(names), ...themes.map(themeName)].join(" "));
  const isNamed = (/** @type {Entry} */ entry) => Number(plain(nameOf(entry)) === words.join(" "));
  return entries
    .filter((entry) => (!theme || entry.themes.includes(theme)) && (!set || entry.set === set))
    .filter((entry) => !level || entry.level === Number(level))
    .filter((entry) => words.every((word) => !word || says(entry).includes(word)))
    .sort((a, b) => (text ? isNamed(b) - isNamed(a) : 0));
}

/** @param {Entry} entry */
export function tileOf(entry) {
  const picture = tinted(cell(silhouette(entry.outline)), shop.colours[entry.level - 1]);
  const name = html("span", { class: "name" }, nameOf(entry));
  const attributes = { class: "tile", type: "button", "data-key": entry.key };
  return html("button", attributes, picture, name, entry.level > 0 && levelDots(entry.level));
}

/** @type {(entries: Entry[], tile: (entry: Entry) => HTMLElement) => HTMLElement} */
function wall(entries, tile) {
  const element = div("wall");
  const watcher = new IntersectionObserver(
    (seen) => seen.some((each) => each.isIntersecting) && grow(),
    { rootMargin: "400px" },
  );
  function grow() {
    const shown = element.childElementCount;
    element.append(...entries.slice(shown, shown + BATCH).map(tile));
    watcher.disconnect();
    if (element.lastElementChild && element.childElementCount < entries.length) {
      watcher.observe(element.lastElementChild);
    }
  }
  grow();
  return element;
}

/**
 * The library at once, and the user's own figures above it as soon as they are read.
 * @param {Search} search It is changed as the user types.
 * @param {(entry: Entry) => HTMLElement} tile
 * @param {(keyof Search)[]} menus Those to offer beside the search box.
 * @param {AbortSignal} left
 * @param {(own: Own) => unknown} [onRead]
 */
export async function finder(search, tile, menus, left, onRead) {
  const results = div("results");
  const mine = { title: msg("My figures"), entries: /** @type {Entry[]} */ ([]) };
  const shelves = [mine, { title: msg("Library"), entries: await libraryFigures() }];

  /** @param {boolean} patient */
  async function readOwn(patient) {
    const stop = new AbortController();
    left.addEventListener("abort", () => stop.abort());
    const own = await ownFiles(patient, stop);
    mine.entries = own.figures;
    onRead?.(own);
    offer();
    show();
    if (own.figures.some((entry) => !entry.level)) readOwn(true);
  }

  function show() {
    const found = shelves.flatMap(({ title, entries }) => {
      const some = matching(entries, search);
      const count = html("span", { class: "aside" }, some.length);
      return some.length ? [html("h2", {}, title, " ", count), wall(some, tile)] : [];
    });
    fill(
      results,
      found.length
        ? found
        : html(
            "p",
            { class: "empty" },
            msg("No figure matches. Try fewer words, or set a menu back to “Any”."),
          ),
    );
  }

  /** @param {keyof Search} what @param {string} value */
  function narrow(what, value) {
    search[what] = value;
    show();
  }

  function offer() {
    const all = shelves.flatMap((shelf) => shelf.entries);
    /** @type {Record<string, Choice[]>} */
    const choices = {
      theme: themeChoices(all),
      level: [1, 2, 3, 4, 5].map((level) => [String(level), msg("Level {level} of 5", { level })]),
      set: setChoices().filter(([name]) => all.some((entry) => entry.set === name)),
    };
    const labels = { text: "", theme: msg("Theme"), level: msg("Level"), set: msg("Piece set") };
    menus.forEach((what, index) => {
      /** @type {Choice[]} */
      const offered = [["", msg("Any")], ...choices[what]];
      if (!offered.some(([value]) => value === search[what])) search[what] = "";
      const chosen = (/** @type {string} */ value) => narrow(what, value);
      const control = menu(offered, search[what], chosen, { id: `by-${what}` });
      fill(filters[index], field(labels[what], control));
    });
  }

  const filters = menus.map(() => div(""));
  const oninput = (/** @type {any} */ event) => narrow("text", event.target.value);
  const box = html("input", { type: "search", id: "search", value: search.text, oninput });
  await Promise.race([readOwn(false), new Promise((done) => setTimeout(done, WAIT))]);
  offer();
  show();
  return div("finder", div("filters", field(msg("Search"), box), filters), results);
}
