// Library: the user's figures and those that ship with the tool.

/** @import { Entry, Own } from "./shop.js" */
import { button, levelDots, row } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { cell, silhouette, solution, tinted } from "play/pictures.js";
import { reasonList } from "./design-verdict.js";
import { design, draftOf } from "./draft.js";
import { finder, tileOf } from "./finder.js";
import { dialog, faultText, tell } from "./notices.js";
import { call } from "./server.js";
import { go, setName, shop, showing, themeName } from "./shop.js";

const search = { text: "", theme: "", level: "", set: "" };

/** @type {import("./main.js").Screen} */
export async function libraryScreen(_, left) {
  const tile = (/** @type {Entry} */ entry) => set(tileOf(entry), { onclick: () => open(entry) });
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
  return div("page", head, await finder(search, tile, ["theme", "level", "set"], left, offerMore));
}

/** @param {Entry} entry */
async function open({ key, file }) {
  const figure = await call("library/figure", { key });
  const { level, source, neighbours } = figure;
  const name = nameOf(figure);
  const labels = file ? { source: source && { ...source, names: figure.names } } : { names: {} };
  const edit = () => design(draftOf(figure, labels));
  const faces = [silhouette(figure.outline), solution(figure.pieces)].map((face) =>
    tinted(cell(face), shop.colours[level - 1]),
  );
  const themes = figure.themes.map(themeName);
  const about = [...themes, setName(figure.set.name), file].filter(Boolean).join(" · ");
  const removal = neighbours
    ? msg("Delete its file of {count} figures", { count: neighbours + 1 })
    : msg("Delete");
  const closes = (/** @type {string} */ id) => ({ class: "closes", id });
  dialog(
    name,
    div("faces", faces),
    row(html("h2", {}, msg("Level {level} of 5", { level })), levelDots(level)),
    reasonList(figure.reasons),
    html("p", { class: "aside" }, about),
    row(
      button(source ? msg("Edit") : msg("Start from it"), "design", edit, {
        class: "main closes",
        id: "edit",
      }),
      button(msg("Play"), "play", () => go("play", { figure: key }), closes("play-it")),
      button(msg("Print"), "print", () => go("print", { figure: key, name }), closes("print-it")),
      file && button(removal, "bin", () => remove(file, "library"), closes("delete")),
    ),
  );
}

/** Delete a file, and offer to undo that. @param {string} file @param {string} screen To refresh. */
export async function remove(file, screen) {
  const { binned } = await call("library/delete", { file });
  const act = () => restore(binned, screen);
  tell(msg("Deleted {file}.", { file }), { label: msg("Undo"), act });
  go(screen);
}

/** @param {string} binned @param {string} screen */
async function restore(binned, screen) {
  tell(msg("Put back as {file}.", await call("library/restore", { binned })));
  if (showing.screen === screen) go(screen);
}

/** @param {string[]} deleted */
function showBin(deleted) {
  const rows = deleted.map((binned) => {
    const back = () => restore(binned, "library");
    const name = html("span", {}, binned.slice(binned.indexOf("/") + 1));
    return div("binned", name, button(msg("Put back"), "undo", back, { class: "closes" }));
  });
  dialog(msg("Deleted files"), rows);
}
