// How evenly hard a deck's cards are: a verdict, and a bar for each card.

import { icon } from "play/controls.js";
import { div, html, svg } from "play/dom.js";
import { msg } from "play/messages.js";

/**
 * @typedef {object} Fairness
 * @property {"even" | "uneven" | "unfair"} verdict
 * @property {number} spread
 * @property {number} usual
 * @property {number} even The largest spread that is even.
 * @property {number[]} odd_cards
 * @property {{card: number, total: number}[]} totals
 */

const CHART = { width: 300, height: 56, widestBar: 16 };

/** Each card's total, above or below the usual one. The band is what counts as even.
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
    const title = svg("title", {}, `${msg("Card {number}", { number: card })}: ${total}`);
    return svg("rect", { ...box, class: odd_cards.includes(card) && "odd" }, title);
  });
  const band = svg("rect", { class: "band", y: (-even / 2) * scale, width, height: even * scale });
  const viewBox = `0 ${-height / 2 - 1} ${width} ${height + 2}`;
  return svg("svg", { class: "chart", viewBox, "aria-hidden": "true" }, band, bars);
}

/** @param {Fairness} fairness */
export function fairnessView(fairness) {
  const { verdict, spread, even } = fairness;
  const words = {
    even: msg("The cards are even"),
    uneven: msg("The cards are uneven"),
    unfair: msg("The deck is unfair"),
  };
  const mark = icon(verdict === "even" ? "check" : "warning");
  return div(
    `fairness ${verdict}`,
    html("h2", { id: "fairness", role: "status" }, mark, words[verdict]),
    chart(fairness),
    html(
      "p",
      { class: "aside", id: "spread" },
      msg("The hardest card is {spread} points above the easiest. Up to {even} is even.", {
        spread,
        even,
      }),
    ),
  );
}
