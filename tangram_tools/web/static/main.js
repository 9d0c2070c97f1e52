// The frame of the page, and which screen it shows.

/** @import { Icon } from "play/controls.js" */
import { button, icon, segments } from "play/controls.js";
import { fill, html, memory, set } from "play/dom.js";
import { language, say, speak } from "play/words.js";
import { bringInScreen, takeFiles } from "./bring-in.js";
import { deckScreen } from "./deck.js";
import { designScreen } from "./design.js";
import { recoverDraft } from "./draft.js";
import { libraryScreen } from "./library.js";
import { complain } from "./notices.js";
import { playScreen } from "./play.js";
import { printScreen } from "./print.js";
import { call, Refusal } from "./server.js";
import { shop } from "./shop.js";

/** @typedef {(values: URLSearchParams, left: AbortSignal) => HTMLElement | Promise<HTMLElement>} Screen
 * The signal tells it when the user has left it. */

/** @type {Record<string, [Icon, Screen]>} */
const SCREENS = {
  design: ["design", designScreen],
  bring: ["picture", bringInScreen],
  library: ["library", libraryScreen],
  deck: ["deck", deckScreen],
  print: ["print", printScreen],
  play: ["play", playScreen],
};
const main = document.querySelector("main") ?? document.body;
let leaving = new AbortController();

async function show() {
  const [asked, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(SCREENS, asked) ? asked : "design";
  for (const link of document.querySelectorAll("nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#${name}` && "page" });
  }
  document.title = `${say(`screen.${name}`)} · ${shop.folder.name} · Tangram`;
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  fill(main);
  /** It stays if the screen fails to open, or its opening is cancelled. */
  let screen = html("section", { class: "page" }, button(say("common.again"), "right", show));
  try {
    screen = await SCREENS[name][1](new URLSearchParams(query), left);
  } finally {
    if (!left.aborted) fill(main, screen);
  }
}

function showBar() {
  const links = Object.entries(SCREENS).map(([name, [picture]]) =>
    html("a", { href: `#${name}` }, icon(picture), say(`screen.${name}`)),
  );
  const logo = html("img", { src: "/static/workshop/logo.svg", alt: "" });
  const folder = html("span", { class: "aside" }, say("common.folder", shop.folder));
  const choices = /** @type {[string, string][]} */ ([
    ["en", "EN"],
    ["fr", "FR"],
  ]);
  fill(
    document.querySelector("#bar") ?? main,
    html("p", { class: "brand" }, logo, html("span", { class: "display" }, "Tangram"), folder),
    html("nav", {}, links),
    segments(say("common.language"), choices, language(), async (lang) => {
      memory.write("language", lang);
      await learn(lang);
      await show();
    }),
  );
}

/** @param {string} lang */
async function learn(lang) {
  const words = await call("start/words", {}, { lang });
  speak(words);
  shop.colours = words.colours;
  showBar();
}

window.addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  const isExpected = reason instanceof Refusal || reason?.name === "AbortError";
  if (isExpected) event.preventDefault();
  if (reason instanceof Refusal) complain(reason.fault);
  if (!isExpected) complain({ cause: String(reason), cure: say("error.reload") });
});

async function start() {
  const lang = memory.read("language") ?? navigator.language.slice(0, 2);
  const [{ draft, ...known }] = await Promise.all([call("start/begin"), learn(lang)]);
  Object.assign(shop, known);
  recoverDraft(draft);
  showBar();
  takeFiles();
  window.addEventListener("hashchange", show);
  await show();
}

start();
