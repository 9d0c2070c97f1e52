// Drafts: figures in progress on the Design screen, each with its undo history.
// The folder keeps them all. app/workshop/drafts.py explains why two tabs cannot overwrite one.

/** @import { Point } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Figure, KnownSet } from "./workshop.js" */
import { cornersOf, shelved, shifted } from "play/pieces.js";
import { boxOf, middleOf, minus, plus, times } from "play/plane.js";
import { call } from "./server.js";
import { go, storage, workshop } from "./workshop.js";

/** An image, placed by its top left, top right and bottom left corners.
 * @typedef {{url: string, corners: Point[]}} Picture */
/** An index into a draft's pictures, and the corners at which that picture lies.
 * @typedef {{picture: number, corners: Point[]}} Backdrop */
/** The part of a draft that undo restores.
 * @typedef {{pieces: Piece[], backdrop: Backdrop | null}} Layout */
/** @typedef {{file: string, version: string, names: Record<string, string>}} Source */
/**
 * @typedef {object} Kept A draft as the folder keeps it.
 * @property {string} id
 * @property {Record<string, number>} changes The number of changes made under each of its ids.
 * @property {number} time When it last changed, in milliseconds since 1970.
 * @property {unknown} set The record of its piece set.
 * @property {Layout} layout
 * @property {Layout[]} undo
 * @property {Layout[]} redo
 * @property {string[]} pictures Data URLs. They are large, so layouts refer to them by index.
 * @property {Record<string, string>} names By language.
 * @property {string[]} themes
 * @property {Source | null} source The file that it was last saved as.
 * @property {boolean} unsaved
 */

/** The part of the table that is left bare for a new figure. */
export const BARE = boxOf([[0, 0]], 2.9);
/** Milliseconds without a change before a draft is sent to the folder. */
const QUIET = 300;
/** How many moves can be undone. */
const MAX_UNDO = 200;

/** @type {Map<string, Draft>} The drafts that this page writes, by id. */
const ours = new Map();
/** @type {Map<string, string>} By storage key, the drafts that the folder does not have yet. */
const unsent = new Map();
let timer = 0;

const newId = () => `draft-${crypto.randomUUID().slice(-12)}`;
const storageKey = (id = "") => `tangram:${workshop.folder.key}:unsent:${id}`;

/** A draft that is open in this page. It fires a "change" event after each change. */
export class Draft extends EventTarget {
  isSaving = false;

  /** @param {KnownSet} set @param {Kept} kept */
  constructor(set, kept) {
    super();
    this.set = set;
    this.kept = kept;
  }

  /** @param {Partial<Kept>} changed */
  change(changed) {
    const before = this.kept;
    const id = ours.has(before.id) ? before.id : newId();
    ours.set(id, this);
    const changes = { ...before.changes, [id]: (before.changes[id] ?? 0) + 1 };
    this.kept = { ...before, unsaved: true, ...changed, id, changes, time: Date.now() };
    keep(this.kept);
    this.dispatchEvent(new Event("change"));
  }

  /** Change the layout, as one step that can be undone.
   * @param {Partial<Layout>} moved @param {Partial<Kept>} more */
  move(moved, more = {}) {
    const { layout, undo, unsaved } = this.kept;
    this.change({
      layout: { ...layout, ...moved },
      undo: [...undo, layout].slice(-MAX_UNDO),
      redo: [],
      unsaved: unsaved || "pieces" in moved,
      ...more,
    });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { kept } = this;
    const [layout, back] = [kept[way].at(-1), way === "undo" ? "redo" : "undo"];
    const others = way === "undo" ? kept.redo : kept.undo;
    if (!layout) return;
    this.change({ layout, [way]: kept[way].slice(0, -1), [back]: [...others, kept.layout] });
  }

  /** Store the draft, and show it on the Design screen. */
  open() {
    this.change({ unsaved: this.kept.unsaved });
    go("design", { draft: this.kept.id });
  }
}

/** @type {(set: KnownSet, pieces: Piece[], picture?: Picture | null, more?: Partial<Kept>) => Draft} */
function newDraft(set, pieces, picture, more) {
  const id = newId();
  const draft = new Draft(set, {
    id,
    changes: { [id]: 0 },
    time: 0,
    set: set.record,
    layout: { pieces, backdrop: picture ? { picture: 0, corners: picture.corners } : null },
    undo: [],
    redo: [],
    pictures: picture ? [picture.url] : [],
    names: {},
    themes: [],
    source: null,
    unsaved: false,
    ...more,
  });
  ours.set(id, draft);
  return draft;
}

/** A new draft with the pieces lined up beside the empty table, or below it in a tall window.
 * @param {KnownSet} set @param {Picture} [picture] */
export function blankDraft(set, picture) {
  const isWide = window.innerWidth > window.innerHeight;
  const waiting = shelved(set, isWide ? 3.6 : 7.2);
  const box = boxOf(cornersOf(waiting));
  const shift = isWide
    ? minus([BARE.left, 0], [box.right, middleOf(box)[1]])
    : minus([0, BARE.bottom], [0, box.top]);
  return newDraft(
    set,
    waiting.map((piece) => shifted(piece, shift)),
    picture,
  );
}

/** A new draft with this figure centred on the table, and any picture moved along with it.
 * @type {(figure: Figure, more: Partial<Kept>, picture?: Picture | null) => Draft} */
export function draftOf({ set, pieces }, more, picture) {
  const shift = times(middleOf(boxOf(cornersOf(pieces))), -1);
  const under = picture && { ...picture, corners: picture.corners.map((at) => plus(at, shift)) };
  return newDraft(
    set,
    pieces.map((piece) => shifted(piece, shift)),
    under,
    more,
  );
}

/** Load the draft with this id, or the folder's newest if the id is empty. If there is no such
 * draft, start a blank one.
 * @param {string} id */
export async function draftCalled(id) {
  const known = ours.get(id);
  if (known) return known;
  await sendUnsent().catch(() => {}); // use the browser's copy; the next move will warn
  const copy = JSON.parse(unsent.get(storageKey(id)) ?? "{}");
  const { draft, set } = await call("design/draft", { id, unsent: copy });
  return draft ? (ours.get(draft.id) ?? new Draft(set, draft)) : blankDraft(workshop.sets[0]);
}

/** The drafts that have unsaved work, newest first.
 * @returns {Promise<Pick<Kept, "id" | "names" | "time" | "layout">[]>} */
export async function unsavedDrafts() {
  await sendUnsent();
  return (await call("design/drafts")).drafts;
}

/** Delete a draft, and return a function that restores it. @param {string} id */
export async function discard(id) {
  const { draft } = await call("design/discard", { id });
  ours.delete(id);
  return () => draft && call("design/keep", { draft });
}

/** Store a draft in the browser at once, in case the page is closed, and send it to the folder
 * shortly after.
 * @param {Kept} kept */
function keep(kept) {
  const [key, text] = [storageKey(kept.id), JSON.stringify(kept)];
  unsent.set(key, text);
  window.clearTimeout(timer);
  try {
    storage.local?.setItem(key, text);
    timer = window.setTimeout(sendUnsent, storage.local ? QUIET : 0);
  } catch {
    sendUnsent(); // the browser's storage is full
  }
}

/** Send the folder every draft that only the browser has. That includes other tabs' drafts, which
 * may be left over from a server that has stopped. */
export async function sendUnsent() {
  for (const [key, text] of Object.entries(storage.local ?? {})) {
    const isThisPages = unsent.has(key) && ours.has(key.slice(storageKey().length));
    if (key.startsWith(storageKey()) && !isThisPages) unsent.set(key, text);
  }
  const sending = [...unsent].map(async ([key, text]) => {
    await call("design/keep", { draft: JSON.parse(text) });
    if (unsent.get(key) === text) unsent.delete(key);
    if (storage.local?.getItem(key) === text) storage.local.removeItem(key);
  });
  await Promise.all(sending);
}
