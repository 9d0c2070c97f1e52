// The figure that is being designed: its history, and its copies against a crash.

import { msg } from "play/messages.js";
/** @import { Box } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Figure, KnownSet } from "./shop.js" */
import { cornersOf, shelved, shifted } from "play/pieces.js";
import { boxOf, middleOf, minus, times } from "play/plane.js";
import { confirmed } from "./notices.js";
import { call } from "./server.js";
import { go, remembered, shop } from "./shop.js";

/** @typedef {{url: string, box: Box}} Backdrop A faint picture under the pieces. */
/**
 * @typedef {object} Draft
 * @property {KnownSet} set
 * @property {Piece[]} pieces
 * @property {Record<string, string>} names By language.
 * @property {string[]} themes
 * @property {Backdrop | null} backdrop
 * @property {{file: string, version: string, names: Record<string, string>} | null} source Where it was last saved.
 * @property {boolean} unsaved
 * @property {number} time Of its last change.
 */

/** The part of the table that is left bare for a new figure. */
export const BARE = boxOf([[0, 0]], 2.9);
/** Milliseconds of quiet before the draft is copied to the folder. */
const QUIET = 700;

/** @type {Draft} */
export let draft;
/** @type {Record<"undo" | "redo", Piece[][]>} */
export const history = { undo: [], redo: [] };
let timer = 0;

/** @type {(set: KnownSet) => Draft} The pieces wait beside the bare table, or below it. */
export function blank(set) {
  const isWide = window.innerWidth > window.innerHeight;
  const waiting = shelved(set, isWide ? 3.6 : 7.2);
  const box = boxOf(cornersOf(waiting));
  const shift = isWide
    ? minus([BARE.left, 0], [box.right, middleOf(box)[1]])
    : minus([0, BARE.bottom], [0, box.top]);
  const pieces = waiting.map((piece) => shifted(piece, shift));
  const labels = { names: {}, themes: [] };
  return { set, pieces, ...labels, backdrop: null, source: null, unsaved: false, time: 0 };
}

/** Take up the later of the browser's copy and the folder's. @param {Draft | null} inFolder */
export function recoverDraft(inFolder) {
  const copies = [remembered.read("draft"), inFolder].filter((copy) => copy?.set && copy.pieces);
  draft = copies.sort((a, b) => b.time - a.time)[0] ?? blank(shop.sets[0]);
}

/** @param {Partial<Draft>} changes */
export function change(changes) {
  draft = { ...draft, unsaved: true, ...changes, time: Date.now() };
  if (!remembered.write("draft", draft)) remembered.write("draft", { ...draft, backdrop: null });
  window.clearTimeout(timer);
  // If the folder cannot take it, the browser's copy will do, and saving will say why.
  timer = window.setTimeout(() => call("start/keep_draft", { draft }).catch(() => {}), QUIET);
}

/** @param {Piece[]} pieces */
export function move(pieces) {
  history.undo.push(draft.pieces);
  history.redo = [];
  change({ pieces });
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const pieces = history[way].pop();
  if (!pieces) return;
  history[way === "undo" ? "redo" : "undo"].push(draft.pieces);
  change({ pieces });
}

/** Go and design another figure, unless the user would rather keep an unsaved one.
 * @param {Draft} next */
export async function design(next) {
  const ask = () =>
    confirmed(
      msg("Your figure is not saved"),
      msg(
        "The figure on the table has changes that you have not saved. Starting another one discards them.",
      ),
      msg("Discard them"),
    );
  if (draft.unsaved && !(await ask())) return;
  Object.assign(history, { undo: [], redo: [] });
  change(next);
  go("design");
}

/** @type {(figure: Figure, more?: Partial<Draft>) => Draft} With the figure in mid table. */
export function draftOf({ set, pieces, names, themes }, more = {}) {
  const [x, y] = times(middleOf(boxOf(cornersOf(pieces))), -1);
  const centred = pieces.map((piece) => shifted(piece, [x, y]));
  const under = more.backdrop;
  const backdrop = under && {
    url: under.url,
    box: boxOf([
      [under.box.left + x, under.box.bottom + y],
      [under.box.right + x, under.box.top + y],
    ]),
  };
  return { ...blank(set), pieces: centred, names, themes, ...more, backdrop: backdrop ?? null };
}
