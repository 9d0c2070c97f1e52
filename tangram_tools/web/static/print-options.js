// The form of the Print screen. Its choices are remembered for the next visit.

/** @import { Choice } from "play/controls.js" */
import { field, menu } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { language, msg } from "play/messages.js";
import { capitalised, checkBox } from "./notices.js";
import { call } from "./server.js";
import { languageName, remembered, workshop } from "./workshop.js";

/** Matches the locales of countries that use Letter paper. */
const LETTER = /-(US|CA|MX)$/;

/** @type {(values: number[]) => Choice[]} */
const numbers = (values) => values.map((value) => [String(value), String(value)]);

/** Each menu's label and choices, by the option that it sets. The first choice is the default.
 * @type {(styles: string[]) => Record<string, [string, Choice[]]>} */
function menus(styles) {
  /** @type {Record<string, string>} */
  const styleNames = {
    bright: msg("Bright"),
    kids: msg("Kids"),
    classic: msg("Classic"),
    light: msg("Light"),
    junior: msg("Junior"),
  };
  /** @type {Choice[]} */
  const papers = [
    ["a4", msg("A4")],
    ["letter", msg("US Letter")],
  ];
  if (LETTER.test(navigator.language)) papers.reverse();
  const languages = [...new Set([language(), ...workshop.languages])];
  return {
    what: [
      msg("What to print"),
      [
        ["cards", msg("Cards")],
        ["kit", msg("The whole game")],
        ["book", msg("A puzzle book")],
      ],
    ],
    paper: [msg("Paper"), [...papers, ["a3", msg("A3")], ["legal", msg("US Legal")]]],
    bookPaper: [msg("Paper"), [...papers, ["a5", msg("A5")], ["6x9in", msg("6 × 9 inches")]]],
    style: [msg("Style"), styles.map((style) => [style, styleNames[style] ?? style])],
    language: [
      msg("Language"),
      languages.map((lang) => [lang, capitalised(languageName(lang, lang))]),
    ],
    ink: [
      msg("Ink"),
      [
        ["full", msg("Full colour")],
        ["saver", msg("Save ink")],
      ],
    ],
    duplex: [
      msg("Two sides"),
      [
        ["long", msg("My printer flips on the long edge")],
        ["short", msg("My printer flips on the short edge")],
        ["manual", msg("I turn the sheets by hand")],
        ["fold", msg("One side only: fold and glue")],
      ],
    ],
    players: [
      msg("Players"),
      [["0", msg("As many as the deck serves")], ...numbers([2, 3, 4, 5, 6])],
    ],
    perPage: [msg("Figures on a page"), numbers([6, 1, 2, 4, 9, 12])],
    chapters: [
      msg("Chapters"),
      [
        ["level", msg("By level")],
        ["theme", msg("By theme")],
      ],
    ],
    pupils: [msg("Pupils"), [["0", msg("No grid to tick")], ...numbers([10, 15, 20, 25, 30, 35])]],
  };
}

/** @param {boolean} isDeck False for single figures, which cannot be printed as a game or book.
 * @param {() => unknown} onChange */
export async function printOptions(isDeck, onChange) {
  /** @type {{styles: string[], parts: Choice[]}} */
  const { styles, parts } = await call("printing/choices");
  const [offered, kept] = [menus(styles), remembered.read("printing") ?? {}];
  /** @type {Record<string, any>} */
  const options = {
    parts: kept.parts ?? parts.map(([part]) => part),
    worksheet: kept.worksheet,
    web: kept.web,
  };
  for (const [option, [, choices]] of Object.entries(offered)) {
    [options[option]] = choices.find(([value]) => value === kept[option]) ?? choices[0];
  }
  if (!isDeck) options.what = "cards";
  offered.perPage[1].sort(([a], [b]) => Number(a) - Number(b));

  /** @param {string} option @param {unknown} value */
  function choose(option, value) {
    options[option] = value;
    remembered.write("printing", { ...remembered.read("printing"), [option]: value });
    if (option === "what") show();
    return onChange();
  }

  /** @param {string} option */
  function chooser(option) {
    const [label, choices] = offered[option];
    const chosen = (/** @type {string} */ value) => choose(option, value);
    return field(label, menu(choices, options[option], chosen, { id: option }));
  }

  /** @param {string} option @param {string} name @param {string} gives */
  function extra(option, name, gives) {
    const { label, box, words } = checkBox(option, name, options[option]);
    words.append(html("span", { class: "aside" }, gives));
    box.addEventListener("change", () => choose(option, box.checked));
    return div("wide", label);
  }

  function partBoxes() {
    const boxes = parts.map(([part, name]) =>
      checkBox(`part-${part}`, name, options.parts.includes(part)),
    );
    const onchange = () =>
      choose(
        "parts",
        parts.filter((_, i) => boxes[i].box.checked).map(([part]) => part),
      );
    const labels = boxes.map(({ label }) => label);
    return html(
      "fieldset",
      { class: "parts wide", onchange },
      html("legend", {}, msg("Parts")),
      labels,
    );
  }

  function show() {
    const look = ["style", "language", "ink"].map(chooser);
    if (options.what === "book") {
      const layout = ["perPage", "chapters"].map(chooser);
      return fill(rest, chooser("bookPaper"), look, layout, div("wide", chooser("pupils")));
    }
    return fill(
      rest,
      options.what === "kit" && [partBoxes(), div("wide", chooser("players"))],
      chooser("paper"),
      look,
      div("wide", chooser("duplex")),
      extra("worksheet", msg("Worksheets"), msg("True-size shapes to lay pieces on")),
      extra("web", msg("Play on a tablet"), msg("One file that works offline")),
    );
  }

  const rest = div("pairs");
  show();
  return { options, element: div("panel", isDeck && chooser("what"), rest) };
}
