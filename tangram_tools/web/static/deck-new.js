// Composing a new deck.

import { field, menu } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { msg, plural } from "play/messages.js";
import { dialog, tell } from "./notices.js";
import { call } from "./server.js";
import { go, libraryFigures, ownFiles, setCalled, setChoices, themeChoices } from "./shop.js";

/** Enough for four players in a quick game. */
const USUAL_CARDS = 12;

/** @param {string} setName Or nothing, for the set of the user's figures. */
export async function newDeckDialog(setName) {
  const [own, shipped, decks] = await Promise.all([
    ownFiles(),
    libraryFigures(),
    call("library/decks"),
  ]);
  const asked = {
    set: setCalled(setName || own.figures[0]?.set).name,
    theme: "",
    levels: "1-5",
  };
  const title = html("input", { type: "text", id: "title", value: msg("My deck") });
  const bounds = { min: 1, max: 1000, required: true };
  const cards = html("input", { type: "number", id: "cards", value: USUAL_CARDS, ...bounds });
  const withMine = html("input", { type: "checkbox", id: "with-mine", checked: true });
  const [themes, including] = [div(""), html("label", { class: "check" })];
  const mine = () => own.figures.filter((entry) => entry.set === asked.set);

  /** @param {string} name */
  function chooseSet(name) {
    Object.assign(asked, { set: name, theme: "" });
    const offered = themeChoices(shipped.filter((entry) => entry.set === name));
    const chosen = (/** @type {string} */ theme) => Object.assign(asked, { theme });
    const choice = menu([["", msg("Any")], ...offered], "", chosen, { id: "deck-theme" });
    fill(themes, field(msg("Theme"), choice));
    fill(
      including,
      withMine,
      plural("Include my figure", "Include my {count} figures", mine().length),
    ).hidden = !mine().length;
  }

  /** @param {Event} event */
  async function compose(event) {
    event.preventDefault();
    box.close();
    const from = location.hash;
    const [easiest, hardest] = asked.levels.split("-");
    const request = {
      title: title.value,
      cards: cards.value,
      set: setCalled(asked.set).record,
      theme: asked.theme,
      easiest,
      hardest,
      include: withMine.checked ? mine().map((entry) => entry.key) : [],
      seed: decks.decks.length,
    };
    const { file, notes } = await call("deck/compose", request, {
      doing: msg("Composing the deck…"),
    });
    tell([msg("Saved as {file}.", { file }), ...notes].join(" "));
    if (location.hash === from) go("deck", { deck: file });
  }

  const levels = menu(
    [
      ["1-5", msg("All five")],
      ["1-3", msg("1 to 3, for young children")],
      ["2-4", msg("2 to 4")],
      ["3-5", msg("3 to 5, for experts")],
    ],
    asked.levels,
    (range) => Object.assign(asked, { levels: range }),
  );
  chooseSet(asked.set);
  const form = html(
    "form",
    { class: "pairs", onsubmit: compose },
    field(msg("Title"), title),
    field(msg("Number of cards"), cards),
    html(
      "p",
      { class: "aside wide" },
      msg("Each player needs 3 cards for a quick game, and 5 for a long one."),
    ),
    field(msg("Piece set"), menu(setChoices(), asked.set, chooseSet)),
    themes,
    div("wide", field(msg("Levels"), levels)),
    div("wide", including),
    html("button", { class: "main wide", id: "compose" }, msg("Compose the deck")),
  );
  const box = dialog(msg("New deck"), form);
}
