// The Deck screen: a deck's cards, its verdict, and figures to put on it. Edits are saved at once.

/** @import { Cell, Deck, Place } from "./deck-cards.js" */
/** @import { Entry } from "./workshop.js" */
import { button, field, menu, row, segments } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { cell, silhouette } from "play/pictures.js";
import { cardView, cutOut, draggable, idOf } from "./deck-cards.js";
import { fairnessView, verdictView } from "./deck-fairness.js";
import { deckChoice, deckHeading, orWhyNot } from "./deck-menu.js";
import { newDeckDialog } from "./deck-new.js";
import { finder, tileOf } from "./finder.js";
import { remove } from "./library.js";
import { checkBox, confirmed, tell } from "./notices.js";
import { call, oneAtATime, Refusal } from "./server.js";
import { go, onFolderChange, workshop } from "./workshop.js";

/** @type {(file: string) => Promise<Deck>} */
const opened = (file) => call("deck/show", { file }, { doing: msg("Opening the deck…") });

/** @type {import("./main.js").Screen} */
export async function deckScreen(values, left) {
  const choice = await deckChoice(values);
  const heading = deckHeading("deck", choice);
  heading.append(button(msg("New deck"), "plus", () => newDeckDialog(""), { id: "new-deck" }));
  return opened(choice.file).then(
    (deck) => new Editor(choice.file, deck, left).screen(heading),
    (error) => {
      onFolderChange(left, () => go("deck", { deck: choice.file }));
      return orWhyNot(heading)(error);
    },
  );
}

class Editor {
  /** @type {Place | null} */
  #chosen = null;
  #side = "white";
  /** Edits and refreshes wait for each other, so that the deck shown is always the latest. */
  #queue = Promise.resolve();
  #nextVerdict = oneAtATime();
  #cards = div("cards");
  #verdict = div("");
  #chart = div("");
  #actions = div("chosen");
  #newFigures = checkBox("new-figures", msg("New figures"));
  #colours = menu(
    [
      ["banded", msg("By difficulty")],
      ["mixed", msg("Mixed")],
    ],
    "",
    () => {},
    { id: "colours" },
  );
  #means = div("means", field(msg("Colours"), this.#colours), this.#newFigures.label);
  #undo = button(msg("Undo"), "undo", () => this.#takeBack(), { id: "undo" });
  #complete = button(msg("Complete"), "plus", () => this.#edit("complete", {}), { id: "complete" });
  #redrawTiles = () => {};

  /** @param {string} file @param {Deck} deck @param {AbortSignal} left */
  constructor(file, deck, left) {
    this.file = file;
    this.deck = deck;
    this.left = left;
    left.addEventListener("abort", this.#nextVerdict);
    onFolderChange(left, () => this.#inTurn(async () => {}));
  }

  /** @param {HTMLElement} heading */
  async screen(heading) {
    const search = { text: "", theme: "", level: "", set: this.deck.set };
    const drawer = await finder(search, (entry) => this.#tile(entry), ["level"], this.left);
    this.#redrawTiles = drawer.redraw;
    /** @type {[string, string][]} */
    const choices = [
      ["white", msg("Beginner")],
      ["black", msg("Advanced")],
    ];
    const sides = segments(msg("Side of the cards"), choices, this.#side, (side) => {
      this.#side = side;
      this.#drawCards();
    });
    const bin = async () => {
      await remove(this.file, this.deck.version);
      go("deck");
    };
    const print = () => go("print", { deck: this.file });
    const tools = row(
      sides,
      this.file && button(msg("Delete this deck"), "bin", bin, { class: "bare" }),
      button(msg("Print"), "print", print, { class: "main", id: "to-print" }),
    );
    const rebalance = button(msg("Rebalance"), "balance", () => this.#rebalance(), {
      id: "rebalance",
    });
    const summary = div(
      "panel",
      this.#verdict,
      this.#chart,
      this.#means,
      row(this.#complete, rebalance, this.#undo),
    );
    this.#means.hidden = true;
    this.#draw();
    const side = html("aside", {}, summary, div("panel drawer", drawer.element));
    const body = div("deck", div("spread", this.#cards, this.#actions), side);
    return div("page", html("header", {}, heading, tools), body);
  }

  /** A draggable tile for a figure, in the colour that its score belongs on in this deck.
   * @param {Entry} entry */
  #tile(entry) {
    const band = this.deck.bands.filter(({ from }) => entry.level && entry.score >= from).at(-1);
    const tile = tileOf(
      entry,
      workshop.colours.find(({ id }) => id === band?.colour),
    );
    const drop = (/** @type {Place} */ at) => this.#replace(at, "place", { key: entry.key });
    const how = msg(
      "First tap the figure on a card that this one should replace, or drag this one onto it.",
    );
    const tap = () => (this.#chosen ? drop(this.#chosen) : tell(how));
    draggable(tile, () => cell(silhouette(entry.outline)), { drop, tap });
    return tile;
  }

  /** @param {HTMLElement} spot @param {Place} place */
  #prepare(spot, place) {
    const at = this.#asSeen(place);
    const drop = (/** @type {Place} */ other) =>
      idOf(other) === idOf(at)
        ? this.#choose(null)
        : this.#edit("exchange", { at, other: this.#asSeen(other) });
    const tap = () => (this.#chosen ? drop(this.#chosen) : this.#choose(at));
    draggable(spot, () => cutOut(spot), { drop, tap });
  }

  /** @type {(at: Place | null) => Cell | undefined} */
  #cellAt(at) {
    const card = this.deck.cards.find(({ number }) => number === at?.card);
    return card?.cells.find(({ colour }) => colour === at?.colour);
  }

  /** A place with the id of its contents, so that the server refuses an edit if they have changed.
   * @param {Place} at */
  #asSeen(at) {
    return { ...at, holds: this.#cellAt(at)?.holds };
  }

  /** @param {Place | null} at @returns {unknown} */
  #choose(at) {
    this.#chosen = at;
    for (const spot of this.#cards.querySelectorAll(".spot")) {
      set(spot, { "aria-pressed": String(spot.id === (at && idOf(at))) });
    }
    const held = this.#cellAt(at);
    if (!at || !held) {
      const how = msg(
        "Drag a figure onto another to exchange them, or drag one in from the library. Tap a figure and then Pin, so that rebalancing leaves it there. Every change is saved.",
      );
      return fill(this.#actions, html("p", { class: "aside" }, how));
    }
    const pin = () => this.#edit("pin", { at: this.#asSeen(at), pinned: !held.pinned });
    const how = msg("Tap another figure, on a card or in the library, to take its place.");
    return fill(
      this.#actions,
      html("p", {}, html("strong", {}, nameOf(held)), " · ", how),
      row(
        button(held.pinned ? msg("Unpin") : msg("Pin"), "pin", pin, { id: "pin" }),
        button(msg("Any other"), "die", () => this.#replace(at, "swap", {}), { id: "swap" }),
        button(msg("Close"), "close", () => this.#choose(null), { class: "quiet bare" }),
      ),
    );
  }

  #drawCards() {
    const [focused, view] = [document.activeElement?.id, { deck: this.deck, side: this.#side }];
    fill(
      this.#cards,
      this.deck.cards.map((card) => cardView(card, view, (...it) => this.#prepare(...it))),
    );
    this.#choose(null);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  #draw() {
    this.#drawCards();
    fill(this.#chart, fairnessView(this.deck.fairness));
    this.#complete.hidden = this.deck.cards.every(
      ({ cells }) => cells.length >= workshop.colours.length,
    );
    this.#undo.disabled = !this.deck.canUndo;
    this.#colours.value = this.deck.colouring;
    this.#judge();
  }

  async #judge() {
    set(this.#verdict, { "aria-busy": "true" });
    const verdict = await call("deck/verdict", { file: this.file }, { stop: this.#nextVerdict() });
    set(fill(this.#verdict, verdictView(verdict)), { "aria-busy": undefined });
    this.#means.hidden = verdict.isSound && this.deck.colouring !== "mixed";
    if (verdict.isSound) this.#newFigures.box.checked = false;
  }

  /** Put another figure in a place. If the user has pinned the one that is there, ask first.
   * @param {Place} place @param {"place" | "swap"} edit @param {object} values */
  async #replace(place, edit, values) {
    const [held, at] = [this.#cellAt(place), this.#asSeen(place)];
    if (held?.pinned) {
      const why = msg("You have pinned “{name}” there.", { name: nameOf(held) });
      if (!(await confirmed(msg("Replace a pinned figure?"), why, msg("Replace it")))) return;
    }
    await this.#edit(edit, { at, ...values });
    // "Any other" is often pressed several times, so its place stays chosen.
    if (edit === "swap" && !this.#chosen) this.#choose(place);
  }

  #rebalance() {
    const isOther = this.#colours.value !== this.deck.colouring;
    const colours = isOther ? this.#colours.value : "";
    return this.#edit("rebalance", { colours, newFigures: this.#newFigures.box.checked });
  }

  #takeBack() {
    return this.#inTurn(() => call("deck/undo", { file: this.file, version: this.deck.version }));
  }

  /** @param {string} edit @param {object} values */
  #edit(edit, values) {
    this.#choose(null);
    return this.#inTurn(async () => {
      const [request, doing] = [{ edit, ...values, file: this.file }, msg("Changing the deck…")];
      const { file, moved, notes } = await call("deck/edit", request, { doing });
      const news = [
        edit === "rebalance" &&
          plural(
            "{count} figure moved. Pinned ones never do.",
            "{count} figures moved. Pinned ones never do.",
            moved,
          ),
        ...notes,
        !this.file && msg("The standard deck stays as it is. Your copy is {file}.", { file }),
      ].filter(Boolean);
      if (news.length) tell(news.join(" "));
      if (!this.file && !this.left.aborted) go("deck", { deck: file });
      this.file = file;
    });
  }

  /** Queue some work, and refresh the deck after it. @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#queue.then(work).finally(() => this.#refresh());
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done.then();
  }

  async #refresh() {
    if (this.left.aborted) return;
    const before = this.deck;
    try {
      this.deck = await opened(this.file);
    } catch (error) {
      if (!(error instanceof Refusal) || error.fault.code === "stopped") throw error;
      // The deck's file is gone or damaged. Reopening the screen shows the error.
      if (!this.left.aborted) go("deck", { deck: this.file });
    }
    if (JSON.stringify(this.deck) !== JSON.stringify(before)) this.#draw();
    if (JSON.stringify(this.deck.bands) !== JSON.stringify(before.bands)) this.#redrawTiles();
  }
}
