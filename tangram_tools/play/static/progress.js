// What the browser remembers of play: who plays here, and how far each has come with each figure.
//
// Each player's work on each figure has a key of its own, and is read afresh before it is changed,
// so two tabs do not erase each other's. A figure is known by its outline and its set, so its tick
// follows it to another card, deck or language.

/** @import { Point } from "play/plane.js" */
/** @import { Piece, PieceSet } from "play/pieces.js" */
/** @import { Shape } from "play/filling.js" */
/** @import { Hints } from "play/hints.js" */
import { memory } from "play/dom.js";
import { NO_HINTS } from "play/hints.js";
import { shifted } from "play/pieces.js";
import { boxOf, minus, times } from "play/plane.js";

/** @typedef {{pieces: Piece[] | null, hints: Hints}} Layout `pieces` is null until one is moved. */
/**
 * @typedef {object} Attempt
 * @property {Layout} layout
 * @property {Layout[]} earlier What Undo goes back to, the latest last.
 * @property {boolean} solved Stays true after Start again.
 * @property {number} opened When the figure was last opened, in milliseconds since 1970.
 */

/** @type {Layout} */
export const UNTOUCHED = { pieces: null, hints: NO_HINTS };
/** The name of whoever plays without having given one. */
export const GUEST = "";
const UNDO_STEPS = 8;

/** Values that the browser refused to store, kept until the page is closed.
 * @type {Map<string, any>} */
const unkept = new Map();
const read = (/** @type {string} */ key) => unkept.get(key) ?? memory.read(`play:${key}`);
/** @type {(key: string, value: unknown) => unknown} */
const write = (key, value) =>
  memory.write(`play:${key}`, value) ? unkept.delete(key) : unkept.set(key, value);

/** Whether progress outlasts the page. */
export const isKept = () => memory.write("play:trial", true) && !unkept.size;

export const players = {
  /** @type {() => string[]} */
  all: () => read("players") ?? [],
  /** @type {() => string} */
  last: () => read("player") ?? GUEST,
  /** Make this the current player, and list them if they are new. @param {string} name */
  choose(name) {
    const known = [GUEST, ...players.all()].find((each) => keyOf(each) === keyOf(name));
    if (known === undefined) write("players", [...players.all(), name]);
    write("player", known ?? name);
  },
  /** Take a player off the list. Their progress is kept, in case they return.
   * @param {string} name */
  remove(name) {
    const others = players.all().filter((each) => each !== name);
    write("players", others);
    write("player", GUEST);
  },
};

const keyOf = (/** @type {string} */ name) => name.normalize().toLowerCase();

/** The figure's bottom left corner. Layouts are stored relative to it, because files may hold the
 * same figure at different places.
 * @type {(shape: Shape) => Point} */
function originOf(shape) {
  const { left, bottom } = boxOf(shape.outline.flat());
  return [left, bottom];
}

/** @type {(shape: Shape, set: PieceSet) => string} A short name for an outline and its set. */
export function fingerprint(shape, set) {
  const origin = originOf(shape);
  // The odd offset keeps the usual coordinates away from where rounding changes.
  const rounded = (/** @type {Point} */ p) => minus(p, origin).map((v) => (v + 0.00272).toFixed(2));
  let hash = 0x811c9dc5; // FNV-1a
  for (const letter of `${set.name} ${shape.outline.flat().map(rounded).sort()}`) {
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/** One player's work on one figure. */
export class SavedAttempt {
  /** @param {string} player @param {Shape} shape @param {PieceSet} set */
  constructor(player, shape, set) {
    this.key = `${fingerprint(shape, set)}:${keyOf(player)}`;
    this.origin = originOf(shape);
  }

  /** @returns {Attempt} Its layouts are measured from the figure's own origin. */
  get attempt() {
    return read(this.key) ?? { layout: UNTOUCHED, earlier: [], solved: false, opened: 0 };
  }

  get layout() {
    return shiftedLayout(this.attempt.layout, this.origin);
  }

  /** @param {Partial<Attempt>} changes */
  note(changes) {
    write(this.key, { ...this.attempt, ...changes });
  }

  /** @param {Layout} layout @param {boolean} [canUndo] */
  keep(layout, canUndo = true) {
    const { layout: before, earlier } = this.attempt;
    this.note({
      layout: shiftedLayout(layout, times(this.origin, -1)),
      earlier: canUndo ? [...earlier, before].slice(-UNDO_STEPS) : earlier,
    });
  }

  undo() {
    const { earlier } = this.attempt;
    if (earlier.length) this.note({ layout: earlier.at(-1), earlier: earlier.slice(0, -1) });
  }
}

/** @type {(layout: Layout, shift: Point) => Layout} */
function shiftedLayout({ pieces, hints }, shift) {
  const all = (/** @type {Piece[]} */ some) => some.map((piece) => shifted(piece, shift));
  return {
    pieces: pieces && all(pieces),
    hints: { places: all(hints.places), strays: all(hints.strays) },
  };
}
