// What every screen knows: the folder, the library, and the way to the other screens.

/** @import { Ring } from "play/plane.js" */
/** @import { PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
/** @import { Colour } from "play/pictures.js" */
/** @import { Choice } from "play/controls.js" */
/** @import { Fault } from "./server.js" */
import { memory } from "play/dom.js";
import { called, say } from "play/words.js";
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
  /** @type {Choice[]} Those that can be printed. */
  languages: [],
  /** @type {Colour[]} Easiest first. */
  colours: [],
  uploadLimit: 0,
};

/** @type {Entry[] | undefined} */
let shipped;

export async function libraryFigures() {
  shipped ??= (await call("library/shipped", {}, { doing: say("library.reading") })).figures;
  return shipped ?? [];
}

/** Read afresh, as a command may have changed it. Many new figures come without their levels,
 * unless the caller is patient. @returns {Promise<Own>} */
export async function ownFiles(patient = false, stop = new AbortController()) {
  /** @type {Own} */
  const own = await call("library/own", { patient }, { doing: say("library.reading_own"), stop });
  shop.sets.push(...own.sets.filter((set) => !shop.sets.some(({ name }) => name === set.name)));
  return own;
}

/** @type {(name: string) => KnownSet} */
export const setCalled = (name) => shop.sets.find((set) => set.name === name) ?? shop.sets[0];
/** @type {() => Choice[]} */
export const setChoices = () => shop.sets.map(({ name }) => [name, called("set", name)]);

/** @type {(entries: Entry[]) => Choice[]} */
export const themeChoices = (entries) =>
  [...new Set(entries.flatMap((entry) => entry.themes))]
    .map((theme) => /** @type {Choice} */ ([theme, called("theme", theme)]))
    .sort((a, b) => a[1].localeCompare(b[1]));

/** What is remembered apart for each folder. */
export const remembered = {
  /** @type {(key: string) => any} */
  read: (key) => memory.read(`${shop.folder.key}:${key}`),
  /** @type {(key: string, value: unknown) => boolean} */
  write: (key, value) => memory.write(`${shop.folder.key}:${key}`, value),
};

/** The deck that Deck, Print and Play are about. The standard one has no file. */
export async function deckChoice() {
  /** @type {{decks: {file: string, title: string}[]}} */
  const { decks } = await call("library/decks");
  /** @type {Choice[]} */
  const choices = decks.map(({ file, title }) => [file, `${title} (${file})`]);
  choices.push(["", say("deck.standard")]);
  const [file] = choices.find(([each]) => each === remembered.read("deck")) ?? choices[0];
  return { choices, file };
}

/** @type {(screen: string, values?: Record<string, string>) => void} Shows it afresh. */
export function go(screen, values) {
  const hash = `#${screen}${values ? `?${new URLSearchParams(values)}` : ""}`;
  if (hash === location.hash) window.dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}

/** @param {string} screen */
export const isShowing = (screen) => location.hash.split("?")[0] === `#${screen}`;
