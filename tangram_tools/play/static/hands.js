// Moving the pieces of a board: by mouse or finger, by keyboard, and by buttons.

/** @import { Board } from "play/board.js" */
/** @import { Point } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
import { tool } from "play/controls.js";
import { msg } from "play/messages.js";
import { centreOf, flipped, shifted, turned } from "play/pieces.js";
import { along, angleBetween, DEGREE, minus, sides, times } from "play/plane.js";

/** How many pixels a pointer may move for a press still to count as a tap. */
const TAP = { mouse: 8, finger: 14 };
/** Milliseconds after which a finger that has not moved is resting, and another may take over. */
const RESTING = 400;
/** The smallest step of a turn, in degrees, except when turning freely. */
const FINE_TURN = 15;
/** How far an arrow key moves a piece, in units: usually, and with Shift held. */
const STRIDE = { usual: 0.2, fine: 0.02 };
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(board: Board, degrees: number) => void} Turn the selected piece clockwise. */
const turn = (board, degrees) => board.step((piece) => turned(piece, -degrees * DEGREE));

/** Let the user move a board's pieces. Returns the buttons that act on the selected one.
 * @param {Board} board */
export function handle(board) {
  const { element } = board;
  const buttons = [
    tool(msg("Turn left"), "left", () => turn(board, -board.set.step), { id: "turn-left" }),
    tool(msg("Turn right"), "right", () => turn(board, board.set.step), { id: "turn-right" }),
    tool(msg("Flip"), "flip", () => board.step(flipped), { id: "flip" }),
  ];
  const enable = () => {
    for (const each of buttons) each.disabled = board.selected < 0;
  };
  enable();
  element.addEventListener("selection", enable);
  /** @type {Grip | undefined} */
  let grip;
  element.addEventListener("pointerdown", (event) => {
    grip = press(board, event, grip?.isOver ? undefined : grip);
  });
  // Without this, a quick drag ends in a fling, and the browser uses the next tap to stop it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  // Listen on each piece, not the board: any element with a focus listener becomes a Tab stop.
  board.paths.forEach((path, index) => {
    path.addEventListener("focus", () => board.select(index));
  });
  element.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && obey(board, event)) event.preventDefault();
  });
  return buttons;
}

/** Act on a key press, and return whether the key was one of ours.
 * @type {(board: Board, event: KeyboardEvent) => boolean} */
function obey(board, { key, shiftKey }) {
  const way = shiftKey ? -1 : 1;
  const letter = key.toLowerCase();
  if (key in ARROWS) {
    const shift = times(ARROWS[key], shiftKey ? STRIDE.fine : STRIDE.usual);
    if (shiftKey) board.wanted = null;
    board.step((piece) => shifted(piece, shift), shiftKey);
  } else if (letter === "r" || key === " " || key === "Enter") turn(board, way * board.set.step);
  else if (letter === "t") turn(board, way * FINE_TURN);
  else if (letter === "f") board.step(flipped);
  else return false;
  return true;
}

/**
 * Handle a pointer going down. One piece is held at a time, and fingers that rest on the table
 * or on a piece do not get in its way.
 * @type {(board: Board, down: PointerEvent, grip?: Grip) => Grip | undefined} Returns the grip.
 */
function press(board, down, grip) {
  const target = /** @type {SVGPathElement} */ (down.target);
  const onKnob = board.knob.contains(target);
  const index = onKnob ? board.selected : board.paths.indexOf(target);
  if (down.button || (grip && (index < 0 || down.timeStamp - grip.movedAt < RESTING))) return grip;
  grip?.release();
  const wasSelected = index === board.selected;
  board.select(index);
  if (index < 0) return undefined;
  down.preventDefault();
  board.paths[index].focus({ preventScroll: true });

  const piece = board.pieces[index];
  const from = board.pointAt(down.clientX, down.clientY);
  const isFree = (/** @type {PointerEvent} */ event) => event.shiftKey || event.altKey;
  const held = (/** @type {PointerEvent} */ event) => {
    const to = board.pointAt(event.clientX, event.clientY);
    if (!onKnob) return shifted(piece, minus(to, from));
    return swung(piece, from, to, isFree(event) || !board.magnetic);
  };
  return follow(board.element, down, {
    move: (event) => board.hover(held(event), isFree(event)),
    drop: (event) => board.drop(held(event), isFree(event)),
    tap: () => wasSelected && turn(board, board.set.step),
    cancel: () => board.lay(board.pieces),
  });
}

/** The piece as turned by dragging its knob from one point to another.
 * @type {(piece: Piece, from: Point, to: Point, free: boolean) => Piece} */
function swung(piece, from, to, free) {
  const centre = centreOf(piece);
  const angle = angleBetween(minus(from, centre), minus(to, centre));
  const now = angleBetween([1, 0], along(sides(piece.points)[0]));
  const notch = FINE_TURN * DEGREE;
  return turned(piece, free ? angle : Math.round((now + angle) / notch) * notch - now);
}

/**
 * @typedef {object} Grip A pointer that is being followed.
 * @property {number} movedAt When it last dragged, as an event's time stamp.
 * @property {boolean} isOver
 * @property {() => void} release Ends it where it is, with no tap.
 */

/**
 * Follow a pointer from the moment that it goes down: it ends in a tap, a drop, or is cancelled.
 * @param {HTMLElement | SVGElement} element
 * @param {PointerEvent} down
 * @param {Record<"move" | "drop" | "tap" | "cancel", (event: PointerEvent) => unknown>} on
 * @returns {Grip}
 */
export function follow(element, down, on) {
  const over = new AbortController();
  const slack = down.pointerType === "mouse" ? TAP.mouse : TAP.finger;
  /** @type {PointerEvent | undefined} The latest move, once it has strayed too far for a tap. */
  let dragged;
  /** @type {(name: string, act: (event: PointerEvent) => void) => void} */
  const listen = (name, act) => {
    const ours = (/** @type {any} */ event) => event.pointerId === down.pointerId && act(event);
    window.addEventListener(name, ours, { signal: over.signal });
  };
  /** @type {(act: (event: PointerEvent) => unknown, event: PointerEvent) => void} */
  const end = (act, event) => {
    over.abort();
    act(event);
  };
  element.setPointerCapture(down.pointerId);
  listen("pointermove", (event) => {
    const strayed = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (!dragged && strayed <= slack) return;
    dragged = event;
    on.move(event);
  });
  listen("pointerup", (event) => end(dragged ? on.drop : on.tap, event));
  listen("pointercancel", (event) => end(on.cancel, event));
  return {
    get movedAt() {
      return dragged?.timeStamp ?? -Infinity;
    },
    get isOver() {
      return over.signal.aborted;
    },
    release: () => end(dragged ? on.drop : on.cancel, dragged ?? down),
  };
}
