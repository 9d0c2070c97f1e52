// Naming and saving the figure that is being designed.

import { button, field, icon } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { language, msg, nameOf } from "play/messages.js";
import { newDeckDialog } from "./deck-new.js";
import { change, draft } from "./draft.js";
import { confirmed } from "./notices.js";
import { call, Refusal } from "./server.js";
import { go, themeName } from "./shop.js";

/** @type {(label: string, id: string, value: string, onInput: (text: string) => void) => HTMLElement} */
function textField(label, id, value, onInput) {
  const oninput = (/** @type {any} */ event) => onInput(event.target.value);
  return field(label, html("input", { type: "text", id, value, oninput, autocomplete: "off" }));
}

/** @param {boolean} over Whether to replace the file that the figure came from. */
async function save(over) {
  const { set, pieces, names, themes, source, time } = draft;
  const figure = { set: set.record, pieces, name: names, theme: themes };
  const place = over && source ? { file: source.file, version: source.version } : {};
  try {
    const saved = await call("design/save", { ...figure, ...place });
    change({ source: { ...saved, names }, unsaved: draft.time !== time });
  } catch (error) {
    if (!(error instanceof Refusal && error.fault.code === "changed")) throw error;
    const why = msg(
      "{file} was changed or removed elsewhere since you opened it, so it was left as it is.",
      { file: source?.file ?? "" },
    );
    if (await confirmed(msg("Not saved yet"), why, msg("Save as a new figure"))) {
      await save(false);
    }
  }
}

export function saveForm() {
  const actions = div("actions");
  let saving = false;
  // Under another name it is another figure, so "cat" is not lost by saving it as "dog".
  const isSame = () => draft.source !== null && nameOf(draft.source) === nameOf(draft);

  /** @param {boolean} over */
  async function submit(over) {
    if (saving) return;
    saving = true;
    await save(over).finally(() => {
      saving = false;
    });
    update();
    if (document.activeElement === document.body) actions.querySelector("button")?.focus();
  }

  function update() {
    const { source, unsaved } = draft;
    if (source && !unsaved) {
      const key = `0/${source.file}`;
      const saved = html("p", { class: "saved", role: "status" }, icon("check"));
      saved.append(msg("Saved as {file}.", { file: source.file }));
      const print = () => go("print", { figure: key, name: nameOf(draft) });
      const deck = () => newDeckDialog(draft.set.name);
      return fill(
        actions,
        saved,
        button(msg("Print its card"), "print", print, { class: "main" }),
        button(msg("Make a deck"), "deck", deck, { id: "to-deck" }),
      );
    }
    const label = source && !isSame() ? msg("Save as a new figure") : msg("Save");
    const replace = source && msg("Replace {file}", { file: source.file });
    return fill(
      actions,
      html("button", { class: "main", id: "save" }, icon("check"), label),
      replace && !isSame() && button(replace, null, () => submit(true)),
    );
  }

  /** @param {string} lang @param {string} label */
  const nameField = (lang, label) =>
    textField(label, `name-${lang}`, draft.names[lang] ?? "", (name) => {
      change({ names: { ...draft.names, [lang]: name } });
      update();
    });
  const other = language() === "fr" ? "en" : "fr";
  const theme = themeName(draft.themes[0] ?? "");
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return draft.unsaved || !draft.source ? submit(isSame()) : undefined;
  };
  const element = html(
    "form",
    { class: "panel naming", onsubmit },
    nameField(language(), msg("Name")),
    nameField(other, msg("In French (optional)")),
    textField(msg("Theme (optional)"), "theme", theme, (text) => {
      change({ themes: [text, ...draft.themes.slice(1)] });
      update();
    }),
    actions,
  );
  return { element, update };
}
