// The Design screen: the table on which pieces are laid, its tools, and the side panel.

/** @import { Point } from "play/plane.js" */
/** @import { Piece } from "play/pieces.js" */
/** @import { Draft } from "./draft.js" */
import { Board } from "play/board.js";
import { button, field, menu, tool } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { handle } from "play/hands.js";
import { language, msg, nameOf } from "play/messages.js";
import { cell, solution } from "play/pictures.js";
import { cornersOf, flipped, turned } from "play/pieces.js";
import { boxOf, DEGREE, middleOf } from "play/plane.js";
import { backdropTools } from "./design-backdrop.js";
import { saveForm } from "./design-save.js";
import { verdictPanel } from "./design-verdict.js";
import { BARE, blankDraft, discard, draftCalled, unsavedDrafts } from "./draft.js";
import { dialog, tell } from "./notices.js";
import {
  addToAddress,
  go,
  lastShown,
  learnOwnSets,
  setCalled,
  setChoices,
  showing,
  workshop,
} from "./workshop.js";

/** The margin that stays in view round the pieces, in units. */
const MARGIN = 0.45;

/** @type {import("./main.js").Screen} */
export async function designScreen(values, left) {
  const draft = await draftCalled(values.get("draft") ?? lastShown.read("draft") ?? "");
  const pieces = () => draft.kept.layout.pieces;
  // Prefer the page's own copy of the set, whose piece names are in the current language.
  const pieceSet = workshop.sets.find(({ key }) => key === draft.set.key) ?? draft.set;
  const board = new Board(pieceSet, (before) => {
    if (JSON.stringify(before) !== JSON.stringify(board.pieces))
      draft.move({ pieces: board.pieces });
  });
  const verdict = verdictPanel(draft, left);
  const form = await saveForm(draft, left);
  /** @type {Piece[] | null} */
  let judged = null;

  function frame() {
    const { left, right, top, bottom } = BARE;
    board.frame(boxOf([[left, bottom], [right, top], ...cornersOf(pieces())], MARGIN));
  }

  function show() {
    addToAddress(values, { draft: draft.kept.id });
    if (draft.kept.time) lastShown.write("draft", draft.kept.id);
    undo.disabled = !draft.kept.undo.length;
    redo.disabled = !draft.kept.redo.length;
    if (pieces() === judged) return;
    judged = pieces();
    if (board.pieces !== pieces()) board.lay(pieces());
    if (!board.element.isConnected || !board.showsAll()) frame();
    verdict.update();
  }

  /** Turn or mirror all the pieces about their centre, together with the picture under them.
   * @param {(piece: Piece, pivot: Point) => Piece} how */
  function moveAll(how) {
    const [pivot, { backdrop }] = [middleOf(boxOf(cornersOf(pieces()))), draft.kept.layout];
    const moved = (/** @type {Point} */ at) => how({ kind: "", points: [at] }, pivot).points[0];
    draft.move({
      pieces: pieces().map((piece) => how(piece, pivot)),
      backdrop: backdrop && { ...backdrop, corners: backdrop.corners.map(moved) },
    });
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
    draft.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  const undo = tool(msg("Undo"), "undo", () => draft.travel("undo"), { id: "undo" });
  const redo = tool(msg("Redo"), "redo", () => draft.travel("redo"), { id: "redo" });
  const magnet = tool(msg("Snap"), "magnet", toggleMagnet, { "aria-pressed": "true" });
  const turnAll = () => moveAll((piece, pivot) => turned(piece, -45 * DEGREE, pivot));
  const tools = div(
    "tools",
    div("group", undo, redo),
    div("group", handle(board)),
    div(
      "group",
      tool(msg("Turn all"), "whole", turnAll, { id: "turn-all" }),
      tool(msg("Mirror all"), "mirror", () => moveAll(flipped), { id: "mirror-all" }),
      magnet,
    ),
  );
  const starts = div(
    "starts",
    button(msg("New figure"), "plus", () => chooseStart(draft), { id: "new" }),
    button(msg("Unsaved figures"), "library", showUnsaved, { id: "drafts" }),
    backdropTools(draft, board, left),
    button(msg("How to move the pieces"), "help", showHelp, { class: "quiet bare" }),
  );
  document.addEventListener("keydown", shortcut, { signal: left });
  draft.addEventListener("change", show, { signal: left });
  show();
  const side = html("aside", {}, verdict.element, form);
  const title = html("h1", { class: "unseen" }, msg("Design"));
  return div("design", title, div("bench", starts, div("table", board.element), tools), side);
}

/** Open the New figure dialog. `draft` is the draft that is on the table. @param {Draft} draft */
async function chooseStart(draft) {
  await learnOwnSets();
  const sets = menu(setChoices(), draft.set.key, () => {}, { id: "set" });
  /** @type {(start: (set: string) => void) => () => void} */
  const withSet = (start) => () => {
    lastShown.write("set", sets.value);
    start(sets.value);
  };
  const afresh = withSet((set) => blankDraft(setCalled(set)).open());
  const from = (/** @type {string} */ screen) => withSet((set) => go(screen, { set }));
  const closes = (/** @type {string} */ id) => ({ class: "closes", id });
  const kept = msg("The figure on the table is kept under “{label}”.", {
    label: msg("Unsaved figures"),
  });
  dialog(
    msg("New figure"),
    field(msg("Piece set"), sets),
    button(msg("Start from nothing"), "design", afresh, { class: "main closes", id: "afresh" }),
    button(
      msg("Start from a figure in the library"),
      "library",
      from("library"),
      closes("from-library"),
    ),
    button(
      msg("Start from a photo or a drawing"),
      "picture",
      from("bring"),
      closes("from-picture"),
    ),
    draft.kept.unsaved && html("p", { class: "aside" }, kept),
  );
}

/** List the drafts that have unsaved work, including those from other tabs and earlier visits. */
async function showUnsaved() {
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const list = div("drafts");

  /** @param {string} id */
  async function remove(id) {
    const act = await discard(id);
    tell(msg("The figure was discarded."), { label: msg("Undo"), act });
    if (showing.values.get("draft") === id) go("design", { draft: id });
  }

  const rows = (await unsavedDrafts()).map(({ id, names, time, layout }) => {
    const name = html("strong", {}, nameOf({ names }) || msg("No name yet"));
    const about = html("span", {}, name, html("span", { class: "aside" }, when.format(time)));
    const open = { class: "quiet closes draft", onclick: () => go("design", { draft: id }) };
    return div(
      "listed",
      html("button", open, cell(solution(layout.pieces)), about),
      button(msg("Discard"), "bin", () => remove(id), { class: "bare closes" }),
    );
  });
  fill(list, rows.length ? rows : html("p", { class: "empty" }, msg("Every figure is saved.")));
  dialog(msg("Unsaved figures"), list);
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
