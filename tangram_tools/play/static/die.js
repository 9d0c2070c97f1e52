// Beside a real game: the die, and the solution against which to check a call.

/** @import { Game } from "play/game.js" */
/** @import { Colour } from "play/pictures.js" */
import { icon } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, solution, symbol, tinted } from "play/pictures.js";

/** @type {(game: Game) => HTMLElement} */
export function dieScreen(game) {
  const face = div("face", icon("die"));
  const result = html("strong", { class: "display", role: "status", id: "rolled" });
  const [advice, answers] = [html("p", { class: "aside" }), div("answers")];
  /** The colours that count: one, or all of them on the joker. */
  let rolled = game.colours;

  function roll() {
    /** @type {Colour | undefined} The face after the last colour is the joker. */
    const colour = game.colours[Math.floor(Math.random() * (game.colours.length + 1))];
    rolled = colour ? [colour] : game.colours;
    const marks = rolled.map((each) => tinted(html("span", {}, symbol(each)), each));
    // A new element, so that the same colour twice running is seen to be a new roll.
    fill(die, div(colour ? "face rolled" : "face rolled joker", marks), result, prompt);
    fill(result, colour?.name ?? game.joker);
    check(null);
  }

  /** @param {Game["cards"][0] | null} card */
  function check(card) {
    game.cards.forEach((each, index) => {
      set(numbers[index], { "aria-pressed": String(each === card) });
    });
    const shown = rolled.flatMap((colour) =>
      (card?.figures ?? [])
        .filter((figure) => figure.colour === colour.id)
        .map((figure) => {
          const caption = html("figcaption", {}, nameOf(figure));
          return html("figure", {}, cell(solution(figure.pieces), colour), caption);
        }),
    );
    fill(answers, shown);
    fill(
      advice,
      card
        ? msg("Any other way to fill the same shape is right too.")
        : msg("Tap the number on the card of whoever shouted."),
    );
    if (card) answers.scrollIntoView({ block: "nearest" });
  }

  const prompt = html("span", { class: "aside" }, msg("Tap to roll"));
  const die = html("button", { class: "die", id: "roll", onclick: roll }, face, result, prompt);
  const numbers = game.cards.map((card) => {
    const label = msg("Card {number}", { number: card.number });
    return html("button", { "aria-label": label, onclick: () => check(card) }, card.number);
  });
  check(null);
  return div(
    "referee",
    die,
    html(
      "section",
      { class: "panel" },
      html("h2", {}, msg("Check a figure")),
      advice,
      div("numbers", numbers),
      answers,
    ),
  );
}
