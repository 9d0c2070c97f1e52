// The panel that assesses the user's arrangement: its silhouette, level and number of solutions.

/** @import { Draft } from "./draft.js" */
import { levelDots } from "play/controls.js";
import { div, fill, html, set, svg } from "play/dom.js";
import { msg, nameOf, plural } from "play/messages.js";
import { cell, silhouette, solution, tinted } from "play/pictures.js";
import { capitalised, faultText } from "./notices.js";
import { call, oneAtATime, Refusal } from "./server.js";
import { workshop } from "./workshop.js";

/**
 * @typedef {object} Examined
 * @property {number} parts
 * @property {number} [level] Null while most of the pieces lie apart.
 * @property {boolean} crack
 * @property {string[]} reasons
 * @property {import("./workshop.js").Thumbnail & {same: boolean} | null} alike
 */

/** @type {(reasons: string[]) => HTMLElement} */
export const reasonList = (reasons) =>
  html(
    "ul",
    { class: "reasons" },
    reasons.map((reason) => html("li", {}, capitalised(reason))),
  );

/** @param {Draft} draft @param {AbortSignal} left */
export function verdictPanel(draft, left) {
  const laidPieces = svg("svg", { class: "figure" });
  const picture = set(cell(laidPieces), { class: "cell shadow" });
  const [headline, details] = [div("headline"), div("details")];
  const solutions = html("p", { id: "solutions" });
  const element = html("section", { class: "panel verdict" }, picture, headline, details);
  const next = oneAtATime();
  left.addEventListener("abort", next);

  /** @param {Examined} examined */
  function show({ parts, level, crack, reasons, alike }) {
    if (!level) {
      picture.removeAttribute("style");
      fill(headline, html("h2", {}, msg("Lay your figure")));
      fill(
        details,
        html(
          "p",
          { class: "aside" },
          msg(
            "Drag the pieces together: they snap at corners and along edges. To turn the chosen piece, tap it again or drag its knob. Once they are joined, you will see how hard the figure is.",
          ),
        ),
      );
      return;
    }
    tinted(picture, workshop.colours[level - 1]);
    const title = html("h2", { id: "level" }, msg("Level {level} of 5", { level }));
    fill(headline, title, levelDots(level), fill(solutions, msg("Counting solutions…")));
    const apart = {
      cause: msg("it is in {count} separate parts", { count: parts }),
      cure: msg("Join them, unless you mean it."),
    };
    const name = alike ? nameOf(alike) : "";
    const like = alike?.same
      ? msg("The library has this figure: “{name}”.", { name })
      : msg("It looks like “{name}” in the library.", { name });
    fill(
      details,
      crack &&
        faultText({
          cause: msg("it has a gap so thin that it would print as a line"),
          cure: msg("Close it, or widen it."),
        }),
      !crack && parts > 1 && faultText(apart),
      reasonList(reasons),
      alike && div("alike", cell(silhouette(alike.outline)), html("p", {}, like)),
    );
  }

  async function update() {
    const [stop, laid] = [next(), { set: draft.set.record, pieces: draft.kept.layout.pieces }];
    fill(laidPieces, solution(draft.kept.layout.pieces));
    set(element, { "aria-busy": "true" });
    try {
      /** @type {Examined} */
      const examined = await call("design/examine", laid, { stop });
      show(examined);
      set(element, { "aria-busy": undefined });
      if (!examined.level) return;
      const { solutions: count, isAll } = await call("design/count", laid, { stop });
      fill(
        solutions,
        isAll
          ? plural("{count} solution", "{count} solutions", count)
          : plural("At least {count} solution", "At least {count} solutions", count),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(headline);
      fill(details, faultText(error.fault));
      set(element, { "aria-busy": undefined });
    }
  }

  return { element, update };
}
