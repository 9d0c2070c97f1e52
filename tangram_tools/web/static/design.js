// Design: the table, its tools, and the panel beside it.

/** @import { Piece } from "play/pieces.js" */
import { Board } from "play/board.js";
import { button, menu, tool } from "play/controls.js";
import { div, html, set } from "play/dom.js";
import { handle } from "play/hands.js";
import { msg } from "play/messages.js";
import { cornersOf, flipped, turned } from "play/pieces.js";
import { boxOf, DEGREE, middleOf } from "play/plane.js";
import { backdropTools } from "./design-backdrop.js";
import { saveForm } from "./design-save.js";
import { verdictPanel } from "./design-verdict.js";
import { BARE, blank, design, draft, history, move, travel } from "./draft.js";
import { dialog } from "./notices.js";
import { go, ownFiles, setCalled, setChoices, shop } from "./shop.js";

/** Units of table that stay in view round the pieces. */
const MARGIN = 0.45;

/** @type {import("./main.js").Screen} */
export function designScreen(_, left) {
  const board = new Board(draft.set, (before) => {
    if (JSON.stringify(before) !== JSON.stringify(board.pieces)) move(board.pieces);
    changed();
  });
  const verdict = verdictPanel(left);
  const form = saveForm();

  function frame() {
    const { left, right, top, bottom } = BARE;
    const corners = cornersOf(draft.pieces);
    board.frame(boxOf([[left, bottom], [right, top], ...corners], MARGIN));
  }

  function changed() {
    undo.disabled = !history.undo.length;
    redo.disabled = !history.redo.length;
    if (board.element.isConnected && !board.showsAll()) frame();
    verdict.update();
    form.update();
  }

  /** @param {"undo" | "redo"} way */
  function step(way) {
    travel(way);
    board.lay(draft.pieces);
    changed();
  }

  /** @param {(piece: Piece, pivot: [number, number]) => Piece} how */
  function moveAll(how) {
    const pivot = middleOf(boxOf(cornersOf(draft.pieces)));
    move(draft.pieces.map((piece) => how(piece, pivot)));
    board.lay(draft.pieces);
    changed();
  }

  function toggleMagnet() {
    board.magnetic = !board.magnetic;
    set(magnet, { "aria-pressed": String(board.magnetic) });
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  const undo = tool(msg("Undo"), "undo", () => step("undo"), { id: "undo" });
  const redo = tool(msg("Redo"), "redo", () => step("redo"), { id: "redo" });
  const magnet = tool(msg("Snap"), "magnet", toggleMagnet, { "aria-pressed": "true" });
  const turnAll = () => moveAll((piece, pivot) => turned(piece, -45 * DEGREE, pivot));
  const tools = div(
    "tools",
    div("group", undo, redo),
    div("group", handle(board)),
    div(
      "group",
      tool(msg("Turn all"), "whole", turnAll),
      tool(msg("Mirror all"), "mirror", () => moveAll(flipped)),
      magnet,
    ),
  );
  const starts = div(
    "starts",
    button(msg("New figure"), "plus", chooseStart, { id: "new" }),
    backdropTools(board.under, frame),
    button(msg("How to move the pieces"), "help", showHelp, { class: "quiet bare" }),
  );
  document.addEventListener("keydown", shortcut, { signal: left });
  board.lay(draft.pieces);
  frame();
  changed();
  const side = html("aside", {}, verdict.element, form.element);
  const title = html("h1", { class: "unseen" }, msg("Design"));
  return div("design", title, div("bench", starts, div("table", board.element), tools), side);
}

async function chooseStart() {
  await ownFiles().catch(() => {}); // for its sets; the built-in ones will do without a server
  let name = shop.sets.some((each) => each.name === draft.set.name) ? draft.set.name : "";
  const sets = menu(setChoices(), name, (chosen) => (name = chosen), { id: "set" });
  const afresh = () => design(blank(setCalled(name)));
  dialog(
    msg("New figure"),
    html("label", { class: "field" }, html("span", {}, msg("Piece set")), sets),
    button(msg("Start from nothing"), "design", afresh, { class: "main closes", id: "afresh" }),
    button(msg("Start from a figure in the library"), "library", () => go("library"), {
      class: "closes",
    }),
    button(msg("Start from a photo or a drawing"), "picture", () => go("bring"), {
      class: "closes",
    }),
  );
}

function showHelp() {
  const rows = [
    [msg("Move"), msg("Drag a piece. Or reach it with Tab, and use the arrow keys.")],
    [msg("Turn"), msg("Tap the selected piece, or press R. Shift+R turns it back.")],
    [msg("Tilt"), msg("Drag its round knob, or press T: 15° at a time.")],
    [msg("Flip"), msg("Press F.")],
    [msg("Go free"), msg("Hold Shift, or switch Snap off. Pieces still never overlap.")],
    [msg("Undo"), msg("Ctrl+Z or ⌘Z. Add Shift to redo.")],
  ].flatMap(([what, how]) => [html("dt", {}, what), html("dd", {}, how)]);
  dialog(msg("How to move the pieces"), html("dl", { class: "help" }, rows));
}
