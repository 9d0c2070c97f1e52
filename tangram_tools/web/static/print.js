// Print: the choices, the real pages that they give, and the files.

/** @import { Choice } from "play/controls.js" */
import { button, field, icon, menu, row } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { language, msg, plural } from "play/messages.js";
import { deckChoice, deckHeading } from "./deck-menu.js";
import { dialog, faultText } from "./notices.js";
import { addressOf, call, oneAtATime, Refusal } from "./server.js";
import { languageName, remembered, shop } from "./shop.js";

/** @typedef {{name: string, pages: [number, number][]}} Printed Each page's width and height. */

/** Pixels across the picture of a page: among the others, and alone. */
const PAGE_WIDTH = { small: 560, large: 1500 };
/** The countries whose printers hold Letter paper. */
const LETTER = /-(US|CA|MX)$/;

/** @type {() => Choice[]} */
function styleChoices() {
  /** @type {Record<string, string>} */
  const names = {
    bright: msg("Bright"),
    kids: msg("Kids"),
    classic: msg("Classic"),
    light: msg("Light"),
    junior: msg("Junior"),
  };
  return shop.styles.map((style) => [style, names[style] ?? style]);
}

/** @type {import("./main.js").Screen} */
export async function printScreen(values, left) {
  const figures = values.getAll("figure");
  const choice = await deckChoice(values);
  const options = {
    paper: LETTER.test(navigator.language) ? "letter" : "a4",
    style: shop.styles[0],
    language: language(),
    duplex: "long",
    ink: "full",
    players: "",
    ...remembered.read("printing"),
  };
  const [downloads, pages] = [div("downloads"), div("sheets")];
  const next = oneAtATime();
  let turns = 0;
  left.addEventListener("abort", next);

  async function render() {
    const turn = ++turns;
    const asked = { ...options, ...(figures.length && { kit: false }), figures, file: choice.file };
    if (!asked.kit) asked.players = "";
    players.hidden = !asked.kit;
    fill(downloads);
    set(pages, { "aria-busy": "true" });
    try {
      const how = { doing: msg("Drawing the pages…"), stop: next() };
      const { job, files, advice, notes } = await call("printing/render", asked, how);
      // The kit has the cards in it.
      const shown = files.filter(
        (/** @type {Printed} */ f) => !asked.kit || f.name !== "cards.pdf",
      );
      const texts = [
        advice,
        msg(
          "Cut along a ruler, from mark to mark. A card’s beginner side shows the pieces, and its advanced side only the shapes. The number only tells the cards apart; the colours and symbols are the faces of the die.",
        ),
        ...notes,
      ].map((text) => html("p", { class: "aside" }, text));
      fill(downloads, row(shown.map(downloadLink.bind(null, job))), texts);
      fill(pages, shown.flatMap(pageViews.bind(null, job)));
    } catch (error) {
      if (turn !== turns) return;
      const again = row(button(msg("Try again"), "right", render, { id: "again" }));
      fill(downloads, error instanceof Refusal && faultText(error.fault), again);
      fill(pages);
    }
    set(pages, { "aria-busy": undefined });
  }

  /** @param {string} option @param {string | boolean} value */
  function choose(option, value) {
    options[option] = value;
    remembered.write("printing", { ...remembered.read("printing"), [option]: value });
    return render();
  }

  /** @param {string} option @param {string} label @param {Choice[]} choices */
  function chooser(option, label, choices) {
    const control = menu(choices, options[option], (value) => choose(option, value), {
      id: option,
    });
    return field(label, control);
  }

  /** @param {string} option @param {string} label @param {string} gives */
  function check(option, label, gives) {
    const onchange = (/** @type {any} */ event) => choose(option, event.target.checked);
    const box = html("input", { type: "checkbox", id: option, checked: options[option], onchange });
    const about = html("span", { class: "aside" }, gives);
    return html("label", { class: "check wide" }, box, html("span", {}, label, about));
  }

  /** @type {Choice[]} */
  const counts = ["2", "3", "4", "5", "6"].map((count) => [count, count]);
  counts.unshift(["", msg("As many as the deck serves")]);
  const players = div("wide", chooser("players", msg("Players"), counts));
  const form = div(
    "pairs",
    chooser("paper", msg("Paper"), [
      ["a4", msg("A4")],
      ["letter", msg("US Letter")],
      ["a3", msg("A3")],
      ["legal", msg("US Legal")],
    ]),
    chooser("style", msg("Style"), styleChoices()),
    chooser(
      "language",
      msg("Language"),
      shop.languages.map((lang) => [lang, languageName(lang)]),
    ),
    chooser("ink", msg("Ink"), [
      ["full", msg("Full colour")],
      ["saver", msg("Save ink")],
    ]),
    div(
      "wide",
      chooser("duplex", msg("Two sides"), [
        ["long", msg("My printer flips on the long edge")],
        ["short", msg("My printer flips on the short edge")],
        ["manual", msg("I turn the sheets by hand")],
        ["fold", msg("One side only: fold and glue")],
      ]),
    ),
    !figures.length &&
      check("kit", msg("The whole game"), msg("Rules, die, pieces, solutions and box")),
    players,
    check("worksheet", msg("Worksheets"), msg("True-size shapes to lay pieces on")),
    check("web", msg("Play on a tablet"), msg("One file that works offline")),
  );
  const heading = figures.length
    ? html("h1", {}, msg("Print “{name}”", { name: values.get("name") ?? "" }))
    : deckHeading("print", choice);
  const side = html("aside", {}, div("panel", form));
  render();
  return div("page", html("header", {}, heading), div("printing", side, div("", downloads, pages)));
}

/** @param {string} job @param {Printed} file @param {number} index */
function downloadLink(job, { name, pages }, index) {
  const href = addressOf("printing/file", { job, name });
  const size = pages.length > 0 && `(${plural("{count} page", "{count} pages", pages.length)})`;
  const attributes = { class: index ? "button" : "button main", href, download: name };
  return html("a", attributes, icon("download"), msg("Download {name}", { name }), " ", size);
}

/** @param {string} job @param {Printed} file */
function pageViews(job, { name, pages }) {
  return pages.map(([width, height], index) => {
    const alt = msg("{name}, page {number}", { name, number: index + 1 });
    const picture = (/** @type {number} */ pixels) => {
      const src = addressOf("printing/page", { job, name, index, width: pixels });
      return html("img", {
        loading: "lazy",
        draggable: "false",
        src,
        alt,
        width: Math.round(width),
        height: Math.round(height),
      });
    };
    const onclick = () => dialog(alt, row(picture(PAGE_WIDTH.large))).classList.add("large");
    const caption = html("span", { class: "aside", "aria-hidden": "true" }, alt);
    return html("button", { class: "sheet", onclick }, picture(PAGE_WIDTH.small), caption);
  });
}
