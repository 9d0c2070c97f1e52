// The Library screen: the user's figures and those that ship with the tool.

/** @import { Entry, Own } from "./workshop.js" */
import { button, levelDots, row } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { cell, silhouette, solution, tinted } from "play/pictures.js";
import { reasonList } from "./design-verdict.js";
import { draftOf } from "./draft.js";
import { finder, tileOf } from "./finder.js";
import { dialog, faultText, tell } from "./notices.js";
import { call } from "./server.js";
import { addToAddress, folderHasChanged, go, setName, themeName, workshop } from "./workshop.js";

/** @type {import("./main.js").Screen} */
export async function libraryScreen(values, left) {
  const [text, theme, level, pieces] = ["text", "theme", "level", "set"].map(
    (key) => values.get(key) ?? "",
  );
  const search = { text, theme, level, set: pieces };
  const tile = (/** @type {Entry} */ entry) =>
    set(tileOf(entry, workshop.colours[entry.level - 1]), { onclick: () => open(entry) });
  const more = row();

  /** @param {Own} own */
  function offerMore({ problems, deleted }) {
    const unread = plural(
      "{count} thing could not be read",
      "{count} things could not be read",
      problems.length,
    );
    const showProblems = () => dialog(unread, problems.map(faultText));
    fill(
      more,
      problems.length > 0 && button(unread, "warning", showProblems, { id: "problems" }),
      deleted.length > 0 &&
        button(msg("Deleted files"), "bin", () => showBin(deleted), { id: "bin" }),
    );
  }

  const head = html("header", {}, html("h1", {}, msg("Library")), more);
  const onSearch = () => addToAddress(values, search);
  const found = await finder(search, tile, ["theme", "level", "set"], left, {
    onRead: offerMore,
    onSearch,
  });
  return div("page", head, found.element);
}

/** Open a figure's dialog at once, and add its rating when that arrives. @param {Entry} entry */
async function open({ key }) {
  const figure = await call("library/figure", { key });
  const { names, themes, file, version, isEditable, figuresInFile } = figure;
  const source = isEditable ? { file, version, names } : null;
  const edit = () => draftOf(figure, file ? { names, themes, source } : {}).open();
  const faces = [silhouette(figure.outline), solution(figure.pieces)].map((face) => cell(face));
  const rating = div("rating");
  const about = [...themes.map(themeName), setName(figure.set), file].filter(Boolean).join(" · ");
  const removal =
    figuresInFile > 1
      ? msg("Delete its file of {count} figures", { count: figuresInFile })
      : msg("Delete");
  const closes = (/** @type {string} */ id) => ({ class: "closes", id });
  const box = dialog(
    nameOf(figure),
    div("faces", faces),
    row(
      button(source ? msg("Edit") : msg("Start from it"), "design", edit, {
        class: "main closes",
        id: "edit",
      }),
      button(msg("Play"), "play", () => go("play", { figure: key }), closes("play-it")),
      button(msg("Print"), "print", () => go("print", { figure: key }), closes("print-it")),
      file && button(removal, "bin", () => remove(file, version), closes("delete")),
    ),
    rating,
    html("p", { class: "aside" }, about),
  );
  const stop = new AbortController();
  box.addEventListener("close", () => stop.abort());
  const { level, reasons } = await call("library/rating", { key }, { stop });
  for (const face of faces) tinted(face, workshop.colours[level - 1]);
  const title = html("h2", {}, msg("Level {level} of 5", { level }));
  fill(rating, row(title, levelDots(level)), reasonList(reasons));
}

/** Delete a file, and offer to undo that. @param {string} file @param {string} version */
export async function remove(file, version) {
  const { binned, notes } = await call("library/delete", { file, version });
  tell([msg("Deleted {file}.", { file }), ...notes].join(" "), {
    label: msg("Undo"),
    act: () => restore(binned),
  });
  folderHasChanged();
}

/** @param {string} binned */
async function restore(binned) {
  tell(msg("Put back as {file}.", await call("library/restore", { binned })));
  folderHasChanged();
}

/** @param {string[]} deleted */
function showBin(deleted) {
  const rows = deleted.map((binned) => {
    const back = () => restore(binned);
    const name = html("span", {}, binned.slice(binned.indexOf("/") + 1));
    return div("listed", name, button(msg("Put back"), "undo", back, { class: "closes" }));
  });
  dialog(msg("Deleted files"), rows);
}
