// The form that composes a new deck. It says what the deck will be made of before it is made.

/** @import { Choice } from "play/controls.js" */
import { field, menu } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, plural } from "play/messages.js";
import { listedDecks } from "./deck-menu.js";
import { checkBox, dialog, faultText, tell } from "./notices.js";
import { call, oneAtATime, Refusal } from "./server.js";
import { go, libraryFigures, ownFiles, setCalled, setChoices, themeChoices } from "./workshop.js";

/** The default number of cards: enough for four players in a quick game. */
const USUAL_CARDS = 12;
const NO_BASE = "none";
/** Milliseconds without typing before the figures are counted. */
const QUIET = 250;

/** @type {(id: string, choices: Choice[], chosen?: string) => HTMLSelectElement} */
const choice = (id, choices, chosen = "") => menu(choices, chosen, () => {}, { id });

/** Open the New deck form. If `setKey` is empty, it starts with the set of the user's first figure.
 * @param {string} setKey */
export async function newDeckDialog(setKey) {
  const [own, shipped, decks] = await Promise.all([ownFiles(), libraryFigures(), listedDecks()]);
  const title = html("input", { type: "text", id: "title", value: msg("My deck") });
  const bounds = { min: 1, max: 1000, required: true };
  const cards = html("input", { type: "number", id: "cards", value: USUAL_CARDS, ...bounds });
  const spell = html("input", { type: "text", id: "spell", autocomplete: "off" });
  const pieces = choice("deck-set", setChoices(), setCalled(setKey || own.figures[0]?.set).key);
  const theme = choice("deck-theme", []);
  const base = choice("base", [[NO_BASE, msg("No other deck")], ...decks], NO_BASE);
  const levels = choice("levels", [
    ["1-5", msg("All five")],
    ["1-3", msg("1 to 3, for young children")],
    ["2-4", msg("2 to 4")],
    ["3-5", msg("3 to 5, for experts")],
  ]);
  const withMine = checkBox("with-mine", "", true);
  const fillUp = checkBox("fill", msg("Fill up"));
  fillUp.words.append(
    html("span", { class: "aside" }, msg("Use other figures if the theme has too few")),
  );
  const plan = html("div", { class: "wide plan", id: "plan", role: "status" });
  const submit = html("button", { class: "main wide", id: "compose" }, msg("Compose the deck"));
  const mine = () => own.figures.filter((entry) => entry.set === pieces.value);
  const next = oneAtATime();
  let timer = 0;

  function offerForSet() {
    const offered = themeChoices(shipped.filter((entry) => entry.set === pieces.value));
    fill(theme, [...choice("", [["", msg("Any")], ...offered]).options]);
    theme.value = "";
    fill(withMine.words, plural("Include my figure", "Include my {count} figures", mine().length));
    withMine.label.hidden = !mine().length;
  }

  function request() {
    const [easiest, hardest] = levels.value.split("-");
    return {
      title: title.value,
      cards: cards.valueAsNumber,
      spell: spell.value,
      set: setCalled(pieces.value).record,
      theme: theme.value,
      fill: Boolean(theme.value) && fillUp.box.checked,
      easiest,
      hardest,
      include: withMine.box.checked ? mine().map((entry) => entry.key) : [],
      base: base.value === NO_BASE ? undefined : base.value,
      seed: decks.length - 1, // so that each new deck in a folder is different
    };
  }

  /** Send the form to the server. An error is shown in the form, which keeps its values.
   * @param {"deck/plan" | "deck/compose"} view */
  async function ask(view) {
    window.clearTimeout(timer);
    try {
      return await call(view, request(), { stop: next() });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      set(fill(plan, faultText(error.fault)), { "aria-busy": undefined });
    }
  }

  async function count() {
    const planned = cards.validity.valid && !submit.disabled && (await ask("deck/plan"));
    if (!planned) return;
    const lines = planned.summary.map((/** @type {string} */ line) =>
      html("p", { class: planned.isShort && "short" }, line),
    );
    set(fill(plan, lines), { "aria-busy": undefined });
    if (planned.set === pieces.value || !setChoices().some(([key]) => key === planned.set)) return;
    pieces.value = planned.set; // an expansion uses its base deck's piece set
    offerForSet();
    changed();
  }

  function changed() {
    fillUp.label.hidden = !theme.value;
    pieces.disabled = base.value !== NO_BASE;
    set(plan, { "aria-busy": "true" });
    window.clearTimeout(timer);
    timer = window.setTimeout(count, QUIET);
  }

  /** @param {Event} event */
  async function compose(event) {
    event.preventDefault();
    submit.disabled = true;
    const working = html("p", {}, msg("Composing the deck…"), html("progress"));
    set(fill(plan, working), { "aria-busy": undefined });
    const made = await ask("deck/compose").finally(() => {
      submit.disabled = false;
    });
    if (!made) return;
    box.close();
    tell([msg("Saved as {file}.", { file: made.file }), ...made.notes].join(" "));
    go("deck", { deck: made.file });
  }

  pieces.addEventListener("change", offerForSet);
  // The deck being expanded most likely has the user's figures already.
  base.addEventListener("change", () => {
    withMine.box.checked = base.value === NO_BASE;
  });
  const needed = msg("Each player needs 3 cards for a quick game, and 5 for a long one.");
  const form = html(
    "form",
    { class: "pairs", onsubmit: compose, onchange: changed },
    field(msg("Title"), title),
    field(msg("Number of cards"), set(cards, { oninput: changed })),
    html("p", { class: "aside wide" }, needed),
    field(msg("Piece set"), pieces),
    field(msg("Theme"), theme),
    field(msg("Levels"), levels),
    field(msg("Spell a name"), set(spell, { oninput: changed })),
    div("wide", field(msg("Expansion of"), base)),
    div("wide", withMine.label, fillUp.label),
    plan,
    submit,
  );
  const box = dialog(msg("New deck"), form);
  box.addEventListener("close", () => {
    window.clearTimeout(timer);
    next();
  });
  offerForSet();
  changed();
}
