// Composing a new deck.

import { field, menu } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { say } from "play/words.js";
import { dialog, tell } from "./notices.js";
import { call } from "./server.js";
import {
  deckChoice,
  go,
  libraryFigures,
  ownFiles,
  remembered,
  setCalled,
  setChoices,
  themeChoices,
} from "./shop.js";

/** Enough for four players in a quick game. */
const USUAL_CARDS = 12;
const LEVELS = ["1-5", "1-3", "2-4", "3-5"];

/** @param {string} setName Or nothing, for the set of the user's figures. */
export async function newDeckDialog(setName) {
  const [own, shipped, decks] = await Promise.all([ownFiles(), libraryFigures(), deckChoice()]);
  const asked = {
    set: setCalled(setName || own.figures[0]?.set).name,
    theme: "",
    levels: LEVELS[0],
  };
  const title = html("input", { type: "text", id: "title", value: say("deck.usual_title") });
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
    const choice = menu([["", say("common.any")], ...offered], "", chosen, { id: "deck-theme" });
    fill(themes, field(say("common.theme"), choice));
    fill(including, withMine, say("deck.include", { count: mine().length })).hidden =
      !mine().length;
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
      seed: decks.choices.length - 1,
    };
    const { file, notes } = await call("deck/compose", request, { doing: say("deck.composing") });
    remembered.write("deck", file);
    tell([say("design.saved", { file }), ...notes].join(" "));
    if (location.hash === from) go("deck");
  }

  const levels = menu(
    LEVELS.map((range) => [range, say(`deck.levels_${range}`)]),
    asked.levels,
    (range) => Object.assign(asked, { levels: range }),
  );
  chooseSet(asked.set);
  const form = html(
    "form",
    { class: "pairs", onsubmit: compose },
    field(say("deck.title"), title),
    field(say("deck.cards"), cards),
    html("p", { class: "aside wide" }, say("deck.how_many")),
    field(say("common.set"), menu(setChoices(), asked.set, chooseSet)),
    themes,
    div("wide", field(say("option.levels"), levels)),
    div("wide", including),
    html("button", { class: "main wide", id: "compose" }, say("deck.compose")),
  );
  const box = dialog(say("deck.new"), form);
}
