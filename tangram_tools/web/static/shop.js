// What every screen knows: the folder, the library, and the way to the other screens.

/** @import { Ring } from "play/plane.js" */
/** @import { PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
/** @import { Colour } from "play/pictures.js" */
/** @import { Choice } from "play/controls.js" */
/** @import { Fault } from "./server.js" */
import { memory } from "play/dom.js";
import { msg } from "play/messages.js";
import { capitalised } from "./notices.js";
import { call } from "./server.js";

/** @typedef {PieceSet & {record: unknown}} KnownSet The server knows it by its record. */
/** @typedef {{names: Record<string, string>, outline: Ring[]}} Thumbnail */
/** @typedef {Thumbnail & {key: string, themes: string[], set: string, level: number, file?: string}} Entry */
/** @typedef {Shape & {names: Record<string, string>, themes: string[], set: KnownSet}} Figure */
/**
 * @typedef {object} Own What the folder holds.
 * @property {Entry[]} figures
 * @property {KnownSet[]} sets
 * @property {Fault[]} problems
 * @property {string[]} deleted
 */

export const shop = {
  folder: { name: "", key: "" },
  /** @type {KnownSet[]} */
  sets: [],
  /** @type {string[]} */
  styles: [],
  /** @type {string[]} */
  languages: [],
  /** @type {Colour[]} Easiest first. */
  colours: [],
  /** @type {Record<string, string>} Those of the library's themes, in the page's language. */
  themeNames: {},
  uploadLimit: 0,
};

/** @type {Entry[] | undefined} */
let shipped;

export async function libraryFigures() {
  shipped ??= (await call("library/shipped", {}, { doing: msg("Opening the library…") })).figures;
  return shipped ?? [];
}

/** Read afresh, as a command may have changed it. Many new figures come without their levels,
 * unless the caller is patient. @returns {Promise<Own>} */
export async function ownFiles(patient = false, stop = new AbortController()) {
  /** @type {Own} */
  const own = await call("library/own", { patient }, { doing: msg("Reading your folder…"), stop });
  shop.sets.push(...own.sets.filter((set) => !shop.sets.some(({ name }) => name === set.name)));
  return own;
}

/** @type {(name: string) => KnownSet} */
export const setCalled = (name) => shop.sets.find((set) => set.name === name) ?? shop.sets[0];
/** @type {(theme: string) => string} One that a user made up keeps its own name. */
export const themeName = (theme) =>
  Object.hasOwn(shop.themeNames, theme) ? shop.themeNames[theme] : theme;
/** @type {(lang: string) => string} In that language itself. */
export const languageName = (lang) =>
  capitalised(new Intl.DisplayNames(lang, { type: "language" }).of(lang) ?? lang);
/** @type {(name: string) => string} */
export const setName = (name) =>
  ({
    classic: msg("Classic tangram"),
    bruegner: msg("Brügner’s three triangles"),
    "chie-no-ita": msg("Chie no Ita"),
    "double-tangram": msg("Double tangram"),
    pentominoes: msg("Pentominoes"),
    pythagoras: msg("Pythagoras"),
    "starter-3": msg("Starter, 3 pieces"),
    "starter-4": msg("Starter, 4 pieces"),
    "starter-5": msg("Starter, 5 pieces"),
    stomachion: msg("Stomachion"),
    "t-puzzle": msg("T-puzzle"),
    tetrominoes: msg("Tetrominoes"),
  })[name] ?? name;
/** @type {() => Choice[]} */
export const setChoices = () => shop.sets.map(({ name }) => [name, setName(name)]);

/** @type {(entries: Entry[]) => Choice[]} */
export const themeChoices = (entries) =>
  [...new Set(entries.flatMap((entry) => entry.themes))]
    .map((theme) => /** @type {Choice} */ ([theme, themeName(theme)]))
    .sort((a, b) => a[1].localeCompare(b[1]));

/** What is remembered apart for each folder. */
export const remembered = {
  /** @type {(key: string) => any} */
  read: (key) => memory.read(`${shop.folder.key}:${key}`),
  /** @type {(key: string, value: unknown) => boolean} */
  write: (key, value) => memory.write(`${shop.folder.key}:${key}`, value),
};

/** What a screen last showed in this tab, or else in any tab. It opens there if not told otherwise. */
export const lastShown = {
  /** @type {(what: string) => string | null} */
  read: (what) => sessionStorage.getItem(`${shop.folder.key}:${what}`) ?? remembered.read(what),
  /** @type {(what: string, value: string) => void} */
  write(what, value) {
    sessionStorage.setItem(`${shop.folder.key}:${what}`, value);
    remembered.write(what, value);
  },
};

/** Add to the address of the screen that was opened with `values`, unless the user has left it.
 * @type {(values: URLSearchParams, more: Record<string, string>) => void} */
export function note(values, more) {
  if (values !== showing.values) return;
  for (const [key, value] of Object.entries(more)) values.set(key, value);
  history.replaceState(history.state, "", `#${showing.screen}?${values}`);
}

/** @type {(screen: string, values?: Record<string, string>) => void} Shows it afresh. */
export function go(screen, values) {
  const hash = `#${screen}${values ? `?${new URLSearchParams(values)}` : ""}`;
  if (hash === location.hash) window.dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}

/** The screen that is open, and the values in its address. */
export const showing = { screen: "", values: new URLSearchParams() };
