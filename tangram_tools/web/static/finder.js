// Searching among figures, and the wall of those that are found.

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

/** Tiles that are made at a time, as the end of the wall comes into view. */
const BATCH = 72;
/** Milliseconds that the library waits for the user's figures, so that the wall does not jump. */
const WAIT = 600;
/** How a plural may end, and how its singular then ends, in the page's languages. */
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

/** Without case, accents or punctuation. An apostrophe parts nothing, so “leas” finds “Léa’s”.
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

/** @type {(word: string) => string[]} What it could be the plural of. */
const singulars = (word) =>
  PLURALS.filter(([ending]) => word.endsWith(ending) && word.length >= ending.length + 2).map(
    ([ending, singular]) => word.slice(0, -ending.length) + singular,
  );

/** Each word typed must be part of a name or a theme, or the plural of one of its words.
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
 * The library at once, the user's own figures above it as soon as they are read, and their levels
 * as soon as they are rated. It follows changes to the folder. `redraw` makes its tiles again.
 * @param {Search} search It is changed as the user types.
 * @param {(entry: Entry) => HTMLElement} tile
 * @param {(keyof Search)[]} menus Those to offer beside the search box.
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

  /** @param {(typeof mine)[]} shelves @param {boolean} asLong So that the scroll position holds. */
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
      // What the address asks for is shown even if no figure has it, or nothing would explain that.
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
