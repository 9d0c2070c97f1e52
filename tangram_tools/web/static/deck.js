// Deck: its cards, its fairness, and the figures that could go on it. Each edit is saved at once.

/** @import { Deck, Place } from "./deck-cards.js" */
/** @import { Entry } from "./shop.js" */
import { button, row, segments } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { cell, silhouette } from "play/pictures.js";
import { cardView, cutOut, draggable, idOf } from "./deck-cards.js";
import { fairnessView } from "./deck-fairness.js";
import { deckChoice, deckHeading, orWhyNot } from "./deck-menu.js";
import { newDeckDialog } from "./deck-new.js";
import { finder, tileOf } from "./finder.js";
import { remove } from "./library.js";
import { dialog, faultText, tell } from "./notices.js";
import { call, Refusal } from "./server.js";
import { go, showing } from "./shop.js";

/** @type {Map<string, string[]>} By file, the tickets that undo its edits, the latest last. */
const tickets = new Map();

/** @type {(file: string) => Promise<Deck>} */
const opened = (file) => call("deck/show", { file }, { doing: msg("Opening the deck…") });

/** @type {import("./main.js").Screen} */
export async function deckScreen(values, left) {
  const choice = await deckChoice(values);
  const heading = deckHeading("deck", choice);
  heading.append(button(msg("New deck"), "plus", () => newDeckDialog(""), { id: "new-deck" }));
  const show = (/** @type {Deck} */ deck) => new Editor(choice.file, deck).screen(heading, left);
  return opened(choice.file).then(show, orWhyNot(heading));
}

class Editor {
  /** @type {Place | null} */
  #chosen = null;
  #side = "white";
  /** Edits wait for each other, as each must know the version that the last one left. */
  #queue = Promise.resolve();
  #cards = div("cards");
  #summary = html("section", { class: "panel" });
  #actions = div("chosen");

  /** @param {string} file @param {Deck} deck */
  constructor(file, deck) {
    this.file = file;
    this.deck = deck;
  }

  /** @param {HTMLElement} heading @param {AbortSignal} left */
  async screen(heading, left) {
    const search = { text: "", theme: "", level: "", set: this.deck.set };
    const drawer = await finder(search, (entry) => this.#tile(entry), ["level"], left);
    /** @type {[string, string][]} */
    const choices = [
      ["white", msg("Beginner")],
      ["black", msg("Advanced")],
    ];
    const sides = segments(msg("Side of the cards"), choices, this.#side, (side) => {
      this.#side = side;
      this.#draw();
    });
    const bin = () => remove(this.file, "deck");
    const tools = row(
      sides,
      this.file && button(msg("Delete this deck"), "bin", bin, { class: "bare" }),
      button(msg("Print"), "print", () => go("print", { deck: this.file }), {
        class: "main",
        id: "to-print",
      }),
    );
    this.#draw();
    const side = html("aside", {}, this.#summary, div("panel drawer", drawer));
    const body = div("deck", div("spread", this.#cards, this.#actions), side);
    return div("page", html("header", {}, heading, tools), body);
  }

  get #tickets() {
    return tickets.get(this.file) ?? [];
  }

  /** @param {Entry} entry */
  #tile(entry) {
    const tile = tileOf(entry);
    const drop = (/** @type {Place} */ at) => this.#edit("place", { at, key: entry.key });
    const tap = () =>
      this.#chosen
        ? drop(this.#chosen)
        : tell(
            msg(
              "First tap the figure on a card that this one should replace, or drag this one onto it.",
            ),
          );
    draggable(tile, () => cell(silhouette(entry.outline)), { drop, tap });
    return tile;
  }

  /** @param {HTMLElement} spot @param {Place} at */
  #prepare(spot, at) {
    const drop = (/** @type {Place} */ other) =>
      idOf(other) === idOf(at) ? this.#choose(null) : this.#edit("exchange", { at, other });
    const tap = () => (this.#chosen ? drop(this.#chosen) : this.#choose(at));
    draggable(spot, () => cutOut(spot), { drop, tap });
  }

  /** @param {Place | null} at @returns {unknown} */
  #choose(at) {
    this.#chosen = at;
    for (const spot of this.#cards.querySelectorAll(".spot")) {
      set(spot, { "aria-pressed": String(spot.id === (at && idOf(at))) });
    }
    const card = this.deck.cards.find(({ number }) => number === at?.card);
    const held = card?.cells.find(({ colour }) => colour === at?.colour);
    if (!held)
      return fill(
        this.#actions,
        html(
          "p",
          { class: "aside" },
          msg(
            "Drag a figure onto another to exchange them, or drag one in from the library. Tap a figure to pin it, so that rebalancing leaves it there. Every change is saved.",
          ),
        ),
      );
    const pin = () => this.#edit("pin", { at, pinned: !held.pinned });
    const swap = () => this.#edit("swap", { at, seed: this.#tickets.length });
    return fill(
      this.#actions,
      html(
        "p",
        {},
        html("strong", {}, nameOf(held)),
        " · ",
        msg("Tap another figure, on a card or in the library, to take its place."),
      ),
      row(
        button(held.pinned ? msg("Unpin") : msg("Pin"), "pin", pin, { id: "pin" }),
        button(msg("Any other"), "die", swap, { id: "swap" }),
        button(msg("Close"), "close", () => this.#choose(null), { class: "quiet bare" }),
      ),
    );
  }

  #draw() {
    const { deck } = this;
    const focused = document.activeElement?.id;
    const view = { deck, side: this.#side };
    const cards = deck.cards.map((card) => cardView(card, view, (...it) => this.#prepare(...it)));
    fill(this.#cards, cards);
    const remarks = plural("{count} thing to check", "{count} things to check", deck.faults.length);
    const showFaults = () => dialog(remarks, deck.faults.map(faultText));
    const rebalance = () => this.#edit("rebalance", {});
    const undo = () => this.#then(() => call("deck/undo", { ticket: this.#tickets.pop() ?? "" }));
    fill(
      this.#summary,
      fairnessView(deck.fairness),
      row(
        button(msg("Rebalance"), "balance", rebalance, { id: "rebalance" }),
        button(msg("Undo"), "undo", undo, { id: "undo", disabled: !this.#tickets.length }),
      ),
      deck.faults.length > 0 && button(remarks, "warning", showFaults, { class: "quiet" }),
    );
    this.#choose(null);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {string} edit @param {object} values */
  #edit(edit, values) {
    this.#choose(null);
    return this.#then(async () => {
      const request = { edit, ...values, file: this.file, version: this.deck.version };
      const { file, ticket, moved } = await call("deck/edit", request, {
        doing: msg("Changing the deck…"),
      });
      if (edit === "rebalance")
        tell(
          plural(
            "{count} figure moved. Pinned ones never do.",
            "{count} figures moved. Pinned ones never do.",
            moved,
          ),
        );
      tickets.set(file, [...this.#tickets, ticket]);
      if (this.file) return;
      this.file = file;
      tell(msg("The standard deck stays as it is. Your copy is {file}.", { file }));
      if (showing.screen === "deck") go("deck", { deck: file });
    });
  }

  /** Make a change in its turn, and show the deck as it then is. @param {() => Promise<unknown>} work */
  #then(work) {
    const refresh = async () => {
      this.deck = await opened(this.file);
      this.#draw();
    };
    const done = this.#queue.then(work).then(refresh, async (error) => {
      if (error instanceof Refusal && error.fault.code === "changed") await refresh();
      throw error;
    });
    this.#queue = done.catch(() => {});
    return done.then();
  }
}
