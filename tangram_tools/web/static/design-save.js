// Naming and saving the figure that is being designed.

/** @import { Draft } from "./draft.js" */
import { button, field, icon } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { language, msg, nameOf } from "play/messages.js";
import { newDeckDialog } from "./deck-new.js";
import { confirmed, faultText, tell } from "./notices.js";
import { call, Refusal } from "./server.js";
import { go, languageName, onFolderChange, themeName } from "./workshop.js";

/** @typedef {"new" | "over" | "rename"} How */

/** @type {(id: string, value: string, onInput: (text: string) => void) => HTMLInputElement} */
function textBox(id, value, onInput) {
  const oninput = (/** @type {any} */ event) => onInput(event.target.value);
  return html("input", { type: "text", id, value, oninput, autocomplete: "off" });
}

/** Save a draft, and record the result in it even if another draft is on screen by then.
 * @param {Draft} draft @param {How} how */
async function save(draft, how) {
  const sent = draft.kept;
  const { set, layout, names, themes, source } = sent;
  const place = how !== "new" && { file: source?.file, version: source?.version };
  const request = { set, pieces: layout.pieces, names, themes, ...place, rename: how === "rename" };
  try {
    const { file, version, notes } = await call("design/save", request);
    draft.change({ source: { file, version, names }, unsaved: draft.kept !== sent });
    if (notes.length) tell(notes.join(" "));
  } catch (error) {
    if (!(error instanceof Refusal && error.fault.code === "changed")) throw error;
    const why = msg(
      "{file} was changed or removed elsewhere since you opened it, so it was left as it is.",
      { file: source?.file ?? "" },
    );
    if (await confirmed(msg("Not saved yet"), why, msg("Save as a new figure"))) {
      await save(draft, "new");
    }
  }
}

/** Whether the draft still has one of the names that it was saved under. If not, it is saved as a
 * new figure, so that "cat" is not lost by saving it as "dog".
 * @param {Draft} draft */
const hasItsFilesName = ({ kept: { names, source } }) =>
  Object.entries(source?.names ?? {}).some(([lang, name]) => name && names[lang] === name);

/** The figure's names after it is renamed in the page's language. Translations of the old name are
 * dropped, and come back if the saved name is typed again.
 * @type {(draft: Draft, name: string) => Record<string, string>} */
function renamed({ kept }, name) {
  const [old, saved] = [kept.names[language()] ?? nameOf(kept), kept.source?.names ?? {}];
  const savedName = nameOf({ names: saved });
  /** @type {(lang: string, each: string) => boolean} */
  const isOld = (lang, each) =>
    (old === savedName && each === saved[lang]) || (!(language() in kept.names) && each === old);
  const others = Object.entries(kept.names).filter(([lang, each]) => each && !isOld(lang, each));
  return { ...(name === savedName && saved), ...Object.fromEntries(others), [language()]: name };
}

/** A text box for each of the figure's names, so that no name is saved unseen.
 * @param {Draft} draft */
function nameFields(draft) {
  const { names, source } = draft.kept;
  const offered = [
    language() === "en" ? "fr" : "en",
    ...Object.keys({ ...source?.names, ...names }),
  ];
  const others = [...new Set(offered)]
    .filter((lang) => lang !== language())
    .map((lang) => {
      const translate = (/** @type {string} */ name) =>
        draft.change({ names: { ...draft.kept.names, [lang]: name } });
      return { lang, box: textBox(`name-${lang}`, names[lang] ?? "", translate) };
    });
  const main = textBox(`name-${language()}`, names[language()] ?? nameOf({ names }), (name) => {
    draft.change({ names: renamed(draft, name) });
    for (const { lang, box } of others) box.value = draft.kept.names[lang] ?? "";
  });
  const label = (/** @type {string} */ lang) =>
    msg("In {language} (optional)", { language: languageName(lang, language()) });
  return [field(msg("Name"), main), ...others.map(({ lang, box }) => field(label(lang), box))];
}

/** @param {Draft} draft @param {AbortSignal} left */
export async function saveForm(draft, left) {
  const actions = div("actions");
  /** The file last checked, and its figure's key, which is null if the file has changed or gone. */
  let saved = { key: /** @type {string | null} */ (null), source: draft.kept.source };

  async function lookAtFile() {
    const { source } = draft.kept;
    const { key } = source ? await call("design/saved_key", source) : { key: null };
    if (source !== draft.kept.source || (key === saved.key && source === saved.source)) return;
    saved = { key, source };
    show();
  }

  /** @param {How} how */
  async function submit(how) {
    if (draft.isSaving) return;
    draft.isSaving = true;
    await save(draft, how).finally(() => {
      draft.isSaving = false;
    });
  }

  function show() {
    const { source, unsaved } = draft.kept;
    const hadFocus = actions.contains(document.activeElement);
    if (source !== saved.source) lookAtFile();
    else if (source && saved.key && !unsaved) fill(actions, afterSaving(source.file, saved.key));
    else fill(actions, beforeSaving(source?.file));
    if (hadFocus) actions.querySelector("button")?.focus();
  }

  /** The confirmation and next steps shown after saving. `figure` is the saved figure's key.
   * @param {string} file @param {string} figure */
  const afterSaving = (file, figure) => [
    html("p", { class: "saved", role: "status" }, icon("check"), msg("Saved as {file}.", { file })),
    button(msg("Print its card"), "print", () => go("print", { figure }), { class: "main" }),
    button(msg("Make a deck"), "deck", () => newDeckDialog(draft.set.key), { id: "to-deck" }),
  ];

  /** @param {string} [file] */
  function beforeSaving(file) {
    const canRename = file && saved.key && !hasItsFilesName(draft);
    const label = canRename ? msg("Save as a new figure") : msg("Save");
    const [cause, cure] = [
      msg("its file has been changed or removed"),
      msg("Save it again to keep it."),
    ];
    const rename = () => submit("rename");
    return [
      file && !saved.key && faultText({ place: file, cause, cure }),
      html("button", { class: "main", id: "save" }, icon("check"), label),
      canRename && button(msg("Rename {file}", { file }), null, rename, { id: "rename" }),
    ];
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (saved.key && !draft.kept.unsaved) return;
    return submit(saved.key && hasItsFilesName(draft) ? "over" : "new");
  }

  const themes = textBox("theme", draft.kept.themes.map(themeName).join(", "), (text) =>
    draft.change({ themes: text.split(",") }),
  );
  await lookAtFile();
  show();
  draft.addEventListener("change", show, { signal: left });
  onFolderChange(left, lookAtFile);
  const fields = [...nameFields(draft), field(msg("Theme (optional)"), themes)];
  return html("form", { class: "panel naming", onsubmit }, fields, actions);
}
