// Choosing the deck for the Deck, Print and Play screens. The choice is kept in the URL.

/** @import { Choice } from "play/controls.js" */
import { menu } from "play/controls.js";
import { div, html } from "play/dom.js";
import { msg } from "play/messages.js";
import { faultText } from "./notices.js";
import { call, Refusal } from "./server.js";
import { addToAddress, go, lastShown } from "./workshop.js";

/** The decks on offer, and the chosen one's file, which is "" for the standard deck.
 * @typedef {{choices: Choice[], file: string}} DeckChoice */

/** Menu choices for the folder's decks, then the standard deck. An unreadable deck is listed by its
 * file name.
 * @returns {Promise<Choice[]>} */
export async function listedDecks() {
  /** @type {{decks: {file: string, title: string}[]}} */
  const { decks } = await call("library/decks");
  /** @type {Choice[]} */
  const own = decks.map(({ file, title }) => [file, title ? `${title} (${file})` : file]);
  return [...own, ["", msg("The standard deck")]];
}

/** Choose the deck named in the URL, or else the last one shown, or else the first listed; and
 * record the choice in the URL.
 * @type {(values: URLSearchParams) => Promise<DeckChoice>} */
export async function deckChoice(values) {
  const choices = await listedDecks();
  const isListed = (/** @type {string | null} */ file) => choices.some(([each]) => each === file);
  const last = lastShown.read("deck");
  const file = values.get("deck") ?? (isListed(last) ? last : null) ?? choices[0][0];
  if (!isListed(file)) choices.unshift([file, file]);
  lastShown.write("deck", file);
  addToAddress(values, { deck: file });
  return { choices, file };
}

/** A screen's title, and the menu of decks beside it.
 * @param {"deck" | "print" | "play"} screen @param {DeckChoice} choice */
export function deckHeading(screen, { choices, file }) {
  const title = { deck: msg("Deck"), print: msg("Print"), play: msg("Play") }[screen];
  const choose = (/** @type {string} */ deck) => go(screen, { deck });
  const decks = menu(choices, file, choose, { id: "deck", "aria-label": msg("Deck") });
  return div("heading", html("h1", {}, title), decks);
}

/** An error handler for opening a deck. It shows the reason below the heading, whose menu lets the
 * user choose another deck.
 * @type {(heading: HTMLElement) => (error: unknown) => HTMLElement} */
export const orWhyNot = (heading) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return div("page", html("header", {}, heading), div("panel", faultText(error.fault)));
};
