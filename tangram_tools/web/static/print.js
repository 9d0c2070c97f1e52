// The Print screen: previews of the pages, and the files to download. It follows deck changes.

/** @import { Verdict } from "./deck-fairness.js" */
import { button, icon, row } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { verdictView } from "./deck-fairness.js";
import { deckChoice, deckHeading } from "./deck-menu.js";
import { dialog, faultText } from "./notices.js";
import { printOptions } from "./print-options.js";
import { addressOf, call, oneAtATime, Refusal } from "./server.js";
import { go, onFolderChange } from "./workshop.js";

/** A file to download, with each page's width and height.
 * @typedef {{name: string, pages: [number, number][]}} Printed */
/** @typedef {{job: string, files: Printed[], advice: string, notes: string[]}} Job */

/** The width of a page's preview in pixels: as a thumbnail, and enlarged. */
const PAGE_WIDTH = { small: 560, large: 1500 };

/** @type {import("./main.js").Screen} */
export async function printScreen(values, left) {
  const figures = values.getAll("figure");
  const choice = figures.length ? null : await deckChoice(values);
  const file = choice?.file ?? "";
  const { options, element: form } = await printOptions(Boolean(choice), () => render(true));
  const [downloads, pages] = [div("downloads"), div("sheets")];
  const next = oneAtATime();
  /** The latest call's controller, the job that is shown, and the warning that the user accepted. */
  let [latest, shown, accepted] = [next(), "", ""];

  /** Fetch and show the pages. `isAskedFor` is false after a change to the folder, which may not
   * affect this deck, so the old pages stay in view.
   * @param {boolean} isAskedFor */
  async function render(isAskedFor) {
    const stop = next();
    latest = stop;
    const request = { ...options, figures, file };
    if (isAskedFor) {
      shown = "";
      fill(downloads);
      set(pages, { "aria-busy": "true" });
    }
    try {
      /** @type {[Job, Verdict | false]} */
      const [job, verdict] = await Promise.all([
        call("printing/render", request, { doing: msg("Drawing the pages…"), stop }),
        Boolean(choice) && options.what !== "book" && call("deck/verdict", { file }, { stop }),
      ]);
      if (job.job !== shown) show(job, JSON.stringify(request), verdict);
      shown = job.job;
    } catch (error) {
      if (stop !== latest) return;
      shown = "";
      const again = row(button(msg("Try again"), "right", () => render(true), { id: "again" }));
      fill(downloads, error instanceof Refusal && faultText(error.fault), again);
      fill(pages);
    }
    set(pages, { "aria-busy": undefined });
  }

  /** Show a job's pages and downloads. If the deck fails its check, the downloads are hidden until
   * the user accepts the warning.
   * @param {Job} job @param {string} request @param {Verdict | false} verdict */
  function show({ job, files, advice, notes }, request, verdict) {
    const cutting = msg(
      "Cut along a ruler, from mark to mark. A card’s beginner side shows the pieces, and its advanced side only the shapes. The number only tells the cards apart; the colours and symbols are the faces of the die.",
    );
    const hasCards =
      options.what === "cards" || (options.what === "kit" && options.parts.includes("cards"));
    const texts = [advice, hasCards && cutting, ...notes].map(
      (text) => text && html("p", { class: "aside" }, text),
    );
    const offer = div(
      "downloads",
      row(files.map((each, index) => downloadLink(request, each, index))),
      texts,
    );
    const mustAccept = verdict && !verdict.passes && accepted !== JSON.stringify(verdict);
    const accept = button(
      msg("Print it anyway"),
      "print",
      () => {
        accepted = JSON.stringify(verdict);
        accept.remove();
        downloads.append(offer);
      },
      { id: "anyway" },
    );
    const mend = button(msg("Open the deck"), "deck", () => go("deck", { deck: file }), {
      class: mustAccept && "main",
    });
    const warning =
      verdict &&
      !verdict.isSound &&
      div("panel", verdictView(verdict), row(mend, mustAccept && accept));
    fill(downloads, warning, !mustAccept && offer);
    fill(
      pages,
      files.flatMap((each) => pageViews({ job, request }, each)),
    );
  }

  left.addEventListener("abort", next);
  onFolderChange(left, () => render(false));
  const heading = choice ? deckHeading("print", choice) : await figureHeading(figures[0]);
  render(true);
  const body = div("printing", html("aside", {}, form), div("", downloads, pages));
  return div("page", html("header", {}, heading), body);
}

/** The heading for printing one figure. If the figure is gone, `render` reports the error.
 * @param {string} key */
async function figureHeading(key) {
  const figure = await call("library/figure", { key }).catch(() => null);
  return html("h1", {}, figure ? msg("Print “{name}”", { name: nameOf(figure) }) : msg("Print"));
}

/** @param {string} request @param {Printed} file @param {number} index */
function downloadLink(request, { name, pages }, index) {
  const href = addressOf("printing/file", { request, name });
  const count = plural("{count} page", "{count} pages", pages.length);
  const attributes = { class: index ? "button" : "button main", href, download: name };
  const words = [msg("Download {name}", { name }), pages.length > 0 && ` (${count})`];
  return html("a", attributes, icon("download"), words);
}

/** @param {{job: string, request: string}} source @param {Printed} file */
function pageViews(source, { name, pages }) {
  return pages.map((size, index) => {
    const alt = msg("{name}, page {number}", { name, number: index + 1 });
    const [width, height] = size.map(Math.round);
    const picture = (/** @type {number} */ pixels) => {
      const src = addressOf("printing/page", { ...source, name, index, width: pixels });
      return html("img", { loading: "lazy", draggable: "false", src, alt, width, height });
    };
    const onclick = () => dialog(alt, row(picture(PAGE_WIDTH.large))).classList.add("large");
    const caption = html("span", { class: "aside", "aria-hidden": "true" }, alt);
    return html("button", { class: "sheet", onclick }, picture(PAGE_WIDTH.small), caption);
  });
}
