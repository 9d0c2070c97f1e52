// The frame of the page, and which screen it shows.

/** @import { Choice, Icon } from "play/controls.js" */
import { button, icon, menu } from "play/controls.js";
import { fill, html, memory, set } from "play/dom.js";
import { language, msg, useCatalogue } from "play/messages.js";
import { bringInScreen, takeFiles } from "./bring-in.js";
import { deckScreen } from "./deck.js";
import { designScreen } from "./design.js";
import { sendUnsent } from "./draft.js";
import { libraryScreen } from "./library.js";
import { complain } from "./notices.js";
import { playScreen } from "./play.js";
import { printScreen } from "./print.js";
import { call, Refusal } from "./server.js";
import { showing, watchFolder, workshop } from "./workshop.js";

/** A function that builds a screen, from its URL's parameters and a signal that is aborted when the
 * user leaves it.
 * @typedef {(values: URLSearchParams, left: AbortSignal) => HTMLElement | Promise<HTMLElement>}
 *   Screen */

/** @type {() => Record<string, {title: string, picture: Icon, open: Screen}>} */
const screens = () => ({
  design: { title: msg("Design"), picture: "design", open: designScreen },
  bring: { title: msg("Bring in"), picture: "picture", open: bringInScreen },
  library: { title: msg("Library"), picture: "library", open: libraryScreen },
  deck: { title: msg("Deck"), picture: "deck", open: deckScreen },
  print: { title: msg("Print"), picture: "print", open: printScreen },
  play: { title: msg("Play"), picture: "play", open: playScreen },
});
const main = document.querySelector("main") ?? document.body;
let leaving = new AbortController();

async function show() {
  const [asked, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(screens(), asked) ? asked : "design";
  const { title, open } = screens()[name];
  Object.assign(showing, { screen: name, values: new URLSearchParams(query) });
  for (const link of document.querySelectorAll("nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#${name}` && "page" });
  }
  document.title = `${title} · ${workshop.folder.name} · Tangram`;
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  fill(main);
  /** The fallback, shown if the screen fails to open or the user cancels its opening. */
  let screen = html("section", { class: "page" }, button(msg("Try again"), "right", show));
  try {
    screen = await open(showing.values, left);
  } finally {
    if (!left.aborted) fill(main, screen);
  }
}

function showBar() {
  const links = Object.entries(screens()).map(([name, { title, picture }]) =>
    html("a", { href: `#${name}` }, icon(picture), title),
  );
  const logo = html("img", { src: "/static/workshop/logo.svg", alt: "" });
  const folder = html("span", { class: "aside" }, msg("in “{name}”", workshop.folder));
  /** @type {Choice[]} */
  const choices = workshop.languages.map((lang) => [lang, lang.toUpperCase()]);
  const translate = async (/** @type {string} */ lang) => {
    memory.write("language", lang);
    await learn(lang);
    showBar();
    await show();
  };
  fill(
    document.querySelector("#bar") ?? main,
    html("p", { class: "brand" }, logo, html("span", { class: "display" }, "Tangram"), folder),
    html("nav", {}, links),
    menu(choices, language(), translate, { id: "page-language", "aria-label": msg("Language") }),
  );
}

/** Fetch the page's words in a language. @param {string} lang */
async function learn(lang) {
  const { catalogue, ...named } = await call("start/words", {}, { lang });
  useCatalogue(catalogue);
  Object.assign(workshop, named);
}

window.addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  const isExpected = reason instanceof Refusal || reason?.name === "AbortError";
  if (isExpected) event.preventDefault();
  if (reason instanceof Refusal) complain(reason.fault);
  if (!isExpected)
    complain({
      cause: String(reason),
      cure: msg("Reload the page. Your unsaved figures are kept."),
    });
});

async function start() {
  const lang = memory.read("language") ?? navigator.language.slice(0, 2);
  const [known] = await Promise.all([call("start/begin"), learn(lang)]);
  Object.assign(workshop, known);
  showBar();
  takeFiles();
  watchFolder(sendUnsent);
  window.addEventListener("hashchange", show);
  await show();
}

start();
