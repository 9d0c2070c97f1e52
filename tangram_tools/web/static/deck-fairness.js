// The verdict on a deck, and a chart of how evenly hard its cards are.

/** @import { Fault } from "./server.js" */
import { button, icon } from "play/controls.js";
import { div, html, svg } from "play/dom.js";
import { msg, plural } from "play/messages.js";
import { dialog, faultText } from "./notices.js";

/**
 * @typedef {object} Verdict
 * @property {string} heading
 * @property {boolean} passes Whether the deck is fit to play with. An uneven one still is.
 * @property {boolean} isSound Whether nothing at all is wrong with it.
 * @property {string} cure
 * @property {Fault[]} faults
 */
/**
 * @typedef {object} Fairness
 * @property {number} spread
 * @property {number} usual
 * @property {number} even The largest spread at which a deck counts as even.
 * @property {number[]} odd_cards
 * @property {{card: number, total: number}[]} totals
 */

const CHART = { width: 300, height: 56, widestBar: 16 };

/** A bar chart of each card's total score, above or below the median. The shaded band is the range
 * that counts as even.
 * @param {Fairness} fairness */
function chart({ totals, usual, even, odd_cards }) {
  const { width, height } = CHART;
  const scale = height / 2 / Math.max(even, ...totals.map(({ total }) => Math.abs(total - usual)));
  const pitch = width / totals.length;
  const across = Math.min(CHART.widestBar, 0.7 * pitch);
  const bars = totals.map(({ card, total }, index) => {
    const rise = (total - usual) * scale;
    const x = (index + 0.5) * pitch - across / 2;
    const box = { x, y: Math.min(0, -rise) - 1, width: across, height: Math.abs(rise) + 2, rx: 1 };
    const title = svg("title", {}, msg("Card {number}", { number: card }));
    return svg("rect", { ...box, class: odd_cards.includes(card) && "odd" }, title);
  });
  const band = svg("rect", { class: "band", y: (-even / 2) * scale, width, height: even * scale });
  const viewBox = `0 ${-height / 2 - 1} ${width} ${height + 2}`;
  return svg("svg", { class: "chart", viewBox, "aria-hidden": "true" }, band, bars);
}

/** @param {Fairness} fairness */
export function fairnessView(fairness) {
  const { spread, even } = fairness;
  const words = plural(
    "The hardest card is {count} point above the easiest. Up to {even} is even.",
    "The hardest card is {count} points above the easiest. Up to {even} is even.",
    spread > even ? Math.ceil(spread) : Math.round(spread),
    { even },
  );
  return div("fairness", chart(fairness), html("p", { class: "aside", id: "spread" }, words));
}

/** @param {Verdict} verdict */
export function verdictView({ heading, isSound, cure, faults }) {
  const all = plural("{count} thing to check", "{count} things to check", faults.length);
  const showFaults = () => dialog(all, faults.map(faultText));
  return div(
    isSound ? "judged sound" : "judged",
    html("h2", { id: "verdict", role: "status" }, icon(isSound ? "check" : "warning"), heading),
    cure && html("p", { id: "cure" }, cure),
    faults.length > 1 && button(all, null, showFaults, { class: "quiet" }),
  );
}
