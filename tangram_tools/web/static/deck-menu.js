// The deck that Deck, Print or Play is about. It is named in the screen's address.

/** @import { Choice } from "play/controls.js" */
import { menu } from "play/controls.js";
import { div, html } from "play/dom.js";
import { msg } from "play/messages.js";
import { faultText } from "./notices.js";
import { call, Refusal } from "./server.js";
import { addToAddress, go, lastShown } from "./workshop.js";

/** @typedef {{choices: Choice[], file: string}} DeckChoice The standard deck's file is "". */

/** The folder's, and last the standard deck. One that cannot be read goes by its file's name.
 * @returns {Promise<Choice[]>} */
export async function listedDecks() {
  /** @type {{decks: {file: string, title: string}[]}} */
  const { decks } = await call("library/decks");
  /** @type {Choice[]} */
  const own = decks.map(({ file, title }) => [file, title ? `${title} (${file})` : file]);
  return [...own, ["", msg("The standard deck")]];
}

/** If the address names no deck, this tab's last one is put there.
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

/** For a deck that cannot be opened: why, under the heading from which to choose another.
 * @type {(heading: HTMLElement) => (error: unknown) => HTMLElement} */
export const orWhyNot = (heading) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return div("page", html("header", {}, heading), div("panel", faultText(error.fault)));
};
