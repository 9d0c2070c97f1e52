// State and helpers that all screens share: the folder, the library, and navigation.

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

/** A piece set. Requests to the server name it by its `record`.
 * @typedef {PieceSet & {key: string, title: string, record: unknown}} KnownSet */
/** @typedef {{names: Record<string, string>, outline: Ring[]}} Thumbnail */
/**
 * @typedef {object} Listing
 * @property {string} key
 * @property {string} file Empty for a library figure.
 * @property {string[]} themes
 * @property {string} set The key of its piece set.
 * @property {number} level 0 until the figure has been rated.
 * @property {number} score
 */
/** @typedef {Thumbnail & Listing} Entry */
/** @typedef {Shape & {names: Record<string, string>, themes: string[], set: KnownSet}} Figure */
/**
 * @typedef {object} Own What the folder holds.
 * @property {Entry[]} figures
 * @property {KnownSet[]} sets
 * @property {Fault[]} problems
 * @property {string[]} deleted
 */

export const workshop = {
  folder: { name: "", key: "" },
  /** @type {KnownSet[]} */
  sets: [],
  /** @type {string[]} */
  languages: [],
  /** @type {Colour[]} Easiest first. */
  colours: [],
  /** The names of the library's themes, in the page's language. @type {Record<string, string>} */
  themeNames: {},
  uploadLimit: 0,
  /** A value that changes whenever a file in the folder does. */
  stamp: "",
};

/** Polling of the folder: the least pause in milliseconds, and the pause as a multiple of the time
 * that a slow poll took. */
const WATCH = { pause: 1500, restPerLook: 10 };

/** The browser's two stores. Each is null if the user has forbidden it. */
export const storage = {
  local: storeCalled("localStorage"),
  session: storeCalled("sessionStorage"),
};

/** @param {"localStorage" | "sessionStorage"} name */
function storeCalled(name) {
  try {
    return window[name];
  } catch {
    return null;
  }
}

/** Poll for changes that other tabs and programs make to the folder, while this tab is visible.
 * @param {() => Promise<unknown>} alsoDo Called at each poll. */
export async function watchFolder(alsoDo) {
  async function look() {
    const { stamp } = await call("start/stamp");
    if (stamp !== workshop.stamp) folderHasChanged();
    workshop.stamp = stamp;
    await alsoDo();
  }
  // If the server has stopped, the user is told at their next request.
  const tryToLook = () => document.hidden || look().catch(() => {});
  window.addEventListener("focus", tryToLook);
  for (;;) {
    const start = performance.now();
    await tryToLook();
    const pause = Math.max(WATCH.pause, WATCH.restPerLook * (performance.now() - start));
    await new Promise((done) => setTimeout(done, Math.min(pause, 10 * WATCH.pause)));
  }
}

export const folderHasChanged = () => window.dispatchEvent(new Event("folderchange"));

/** Call `act` whenever the folder changes, until the user leaves the screen.
 * @type {(left: AbortSignal, act: () => unknown) => void} */
export const onFolderChange = (left, act) =>
  window.addEventListener("folderchange", act, { signal: left });

/** @type {Entry[] | undefined} */
let shipped;

export async function libraryFigures() {
  shipped ??= (await call("library/shipped", {}, { doing: msg("Opening the library…") })).figures;
  return shipped ?? [];
}

/** Fetch what the folder holds. Rating can be slow, so a figure has a level only if `rated` is set
 * or it was rated before.
 * @returns {Promise<Own>} */
export async function ownFiles(rated = false, stop = new AbortController()) {
  /** @type {Own} */
  const own = await call("library/own", { rated }, { doing: msg("Reading your folder…"), stop });
  addSets(own.sets);
  return own;
}

export const learnOwnSets = async () => addSets((await call("library/sets")).sets);

/** @param {KnownSet[]} sets */
const addSets = (sets) =>
  workshop.sets.push(...sets.filter((set) => !workshop.sets.some(({ key }) => key === set.key)));

/** @type {(key: string) => KnownSet} */
export const setCalled = (key) => workshop.sets.find((set) => set.key === key) ?? workshop.sets[0];
/** A theme's name in the page's language. A user's own theme is not translated.
 * @type {(theme: string) => string} */
export const themeName = (theme) =>
  Object.hasOwn(workshop.themeNames, theme) ? workshop.themeNames[theme] : theme;
/** The name of a language, ignoring its region: "pt-BR" gives "Portuguese".
 * @type {(lang: string, inLanguage: string) => string} */
export const languageName = (lang, inLanguage) =>
  new Intl.DisplayNames(inLanguage, { type: "language" }).of(lang.split(/[-_]/)[0]) ?? lang;
/** @type {(set: KnownSet) => string} */
export const setName = ({ title }) => capitalised(title);
/** @type {() => Choice[]} */
export const setChoices = () => workshop.sets.map((set) => [set.key, setName(set)]);

/** @type {(entries: Entry[]) => Choice[]} */
export const themeChoices = (entries) =>
  [...new Set(entries.flatMap((entry) => entry.themes))]
    .map((theme) => /** @type {Choice} */ ([theme, themeName(theme)]))
    .sort((a, b) => a[1].localeCompare(b[1]));

/** What the browser remembers, separately for each folder. */
export const remembered = {
  /** @type {(key: string) => any} */
  read: (key) => memory.read(`${workshop.folder.key}:${key}`),
  /** @type {(key: string, value: unknown) => boolean} */
  write: (key, value) => memory.write(`${workshop.folder.key}:${key}`, value),
};

/** What a screen last showed in this tab, or else in any tab. The screen opens on that by
 * default. */
export const lastShown = {
  /** @type {(what: string) => string | null} */
  read: (what) =>
    storage.session?.getItem(`${workshop.folder.key}:${what}`) ?? remembered.read(what),
  /** @type {(what: string, value: string) => void} */
  write(what, value) {
    storage.session?.setItem(`${workshop.folder.key}:${what}`, value);
    remembered.write(what, value);
  },
};

/** Add parameters to the URL of the screen that was opened with `values`, if it is still open.
 * @type {(values: URLSearchParams, more: Record<string, string>) => void} */
export function addToAddress(values, more) {
  if (values !== showing.values) return;
  for (const [key, value] of Object.entries(more)) values.set(key, value);
  history.replaceState(history.state, "", `#${showing.screen}?${values}`);
}

/** Open a screen, or reload it if it is already open.
 * @type {(screen: string, values?: Record<string, string>) => void} */
export function go(screen, values) {
  const hash = `#${screen}${values ? `?${new URLSearchParams(values)}` : ""}`;
  if (hash === location.hash) window.dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}

/** The screen that is open, and the parameters in its URL. */
export const showing = { screen: "", values: new URLSearchParams() };
