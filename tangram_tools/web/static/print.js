// Print: the choices, the real pages that they give, and the files.

/** @import { Choice } from "play/controls.js" */
import { button, field, icon, menu, row } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { called, language, say } from "play/words.js";
import { dialog, faultText } from "./notices.js";
import { deckHeading } from "./play.js";
import { addressOf, call, oneAtATime, Refusal } from "./server.js";
import { deckChoice, remembered, shop } from "./shop.js";

/** @typedef {{name: string, pages: [number, number][]}} Printed Each page's width and height. */

/** Pixels across the picture of a page: among the others, and alone. */
const PAGE_WIDTH = { small: 560, large: 1500 };
/** The countries whose printers hold Letter paper. */
const LETTER = /-(US|CA|MX)$/;

/** @type {(section: string, values: string[]) => Choice[]} */
const named = (section, values) => values.map((value) => [value, called(section, value)]);

/** @type {import("./main.js").Screen} */
export async function printScreen(values, left) {
  const figures = values.getAll("figure");
  const choice = await deckChoice();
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
      const how = { doing: say("print.drawing"), stop: next() };
      const { job, files, advice, notes } = await call("printing/render", asked, how);
      // The kit has the cards in it.
      const shown = files.filter(
        (/** @type {Printed} */ f) => !asked.kit || f.name !== "cards.pdf",
      );
      const texts = [advice, say("print.then"), ...notes].map((text) =>
        html("p", { class: "aside" }, text),
      );
      fill(downloads, row(shown.map(downloadLink.bind(null, job))), texts);
      fill(pages, shown.flatMap(pageViews.bind(null, job)));
    } catch (error) {
      if (turn !== turns) return;
      const again = row(button(say("common.again"), "right", render, { id: "again" }));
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

  /** @param {string} option @param {Choice[]} choices */
  function chooser(option, choices) {
    const control = menu(choices, options[option], (value) => choose(option, value), {
      id: option,
    });
    return field(say(`option.${option}`), control);
  }

  /** @param {string} option */
  function check(option) {
    const onchange = (/** @type {any} */ event) => choose(option, event.target.checked);
    const box = html("input", { type: "checkbox", id: option, checked: options[option], onchange });
    const about = html("span", { class: "aside" }, say(`print.${option}`));
    return html(
      "label",
      { class: "check wide" },
      box,
      html("span", {}, say(`option.${option}`), about),
    );
  }

  const counts = named("print", ["2", "3", "4", "5", "6"]);
  counts.unshift(["", say("print.as_deck")]);
  const players = div("wide", chooser("players", counts));
  const form = div(
    "pairs",
    chooser("paper", named("paper", ["a4", "letter", "a3", "legal"])),
    chooser("style", named("style", shop.styles)),
    chooser("language", shop.languages),
    chooser("ink", named("ink", ["full", "saver"])),
    div("wide", chooser("duplex", named("duplex", ["long", "short", "manual", "fold"]))),
    !figures.length && check("kit"),
    players,
    check("worksheet"),
    check("web"),
  );
  const heading = figures.length
    ? html("h1", {}, say("print.one", { name: values.get("name") ?? "" }))
    : deckHeading("print", choice);
  const side = html("aside", {}, div("panel", form));
  render();
  return div("page", html("header", {}, heading), div("printing", side, div("", downloads, pages)));
}

/** @param {string} job @param {Printed} file @param {number} index */
function downloadLink(job, { name, pages }, index) {
  const href = addressOf("printing/file", { job, name });
  const size = pages.length > 0 && `(${say("print.pages", { count: pages.length })})`;
  const attributes = { class: index ? "button" : "button main", href, download: name };
  return html("a", attributes, icon("download"), say("print.download", { name }), " ", size);
}

/** @param {string} job @param {Printed} file */
function pageViews(job, { name, pages }) {
  return pages.map(([width, height], index) => {
    const alt = say("print.page", { name, number: index + 1 });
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
