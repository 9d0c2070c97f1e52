// The screen for a game with printed cards: a die, and the solutions for checking a player's call.

/** @import { Game } from "play/game.js" */
import { button, icon } from "play/controls.js";
import { div, fill, html, set } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, solution, symbol, tinted } from "play/pictures.js";

const JOKER = "joker";
/** How many of the latest rolls are kept, so that a figure can be checked against any of them. */
const KEPT_ROLLS = 5;
/** Milliseconds after a roll in which another tap is ignored as an accident. */
const SETTLING = 1000;

/** @param {Game} game @param {string[]} earlier The ids of the colours rolled, the latest first.
 * @param {(rolls: string[]) => void} onRoll */
export function dieScreen(game, earlier, onRoll) {
  const faces = [...game.colours.map(({ id }) => id), JOKER];
  let rolls = earlier.filter((id) => faces.includes(id));
  /** The index in `rolls` of the roll whose solutions are shown. */
  let checked = 0;
  /** @type {Game["cards"][0] | null} */
  let card = null;
  const [die, past, answers] = [div("dice"), div("row"), div("answers")];
  const advice = html("p", { class: "aside" });

  /** @param {string} [id] Before the first roll, as on the joker, every colour counts. */
  const coloursOf = (id = JOKER) => game.colours.filter((each) => [JOKER, each.id].includes(id));
  const nameOfRoll = (/** @type {string} */ id) =>
    id === JOKER ? game.joker : coloursOf(id)[0].name;
  /** @param {string} id */
  const faceOf = (id) =>
    div(
      id === JOKER ? "face joker" : "face",
      coloursOf(id).map((each) => tinted(html("span", {}, symbol(each)), each)),
    );

  function roll() {
    rolls = [faces[Math.floor(Math.random() * faces.length)], ...rolls].slice(0, KEPT_ROLLS);
    onRoll(rolls);
    showDie().classList.add("rolled");
    check(null, 0);
    again.disabled = true;
    setTimeout(() => set(again, { disabled: false }), SETTLING);
  }

  /** Draw the die. A tap on it makes only the first roll, as it is easy to touch by accident. */
  function showDie() {
    const [latest] = rolls;
    const face = latest ? faceOf(latest) : div("face", icon("die"));
    if (latest) fill(die, face, fill(result, nameOfRoll(latest)), again);
    else
      fill(
        die,
        html("button", { class: "die", id: "roll", onclick: roll }, face, msg("Tap to roll")),
      );
    return face;
  }

  /** @param {Game["cards"][0] | null} chosen @param {number} index */
  function check(chosen, index) {
    [card, checked] = [chosen, index];
    game.cards.forEach((each, place) => {
      set(numbers[place], { "aria-pressed": String(each === card) });
    });
    const choices = rolls.map((id, place) => {
      const state = { "aria-label": nameOfRoll(id), "aria-pressed": String(place === checked) };
      return html(
        "button",
        { class: "past", onclick: () => check(card, place), ...state },
        faceOf(id),
      );
    });
    fill(
      past,
      rolls.length > 1 && html("span", { class: "aside" }, msg("Last rolls")),
      rolls.length > 1 && choices,
    );
    const shown = coloursOf(rolls[checked]).flatMap((colour) =>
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

  const result = html("strong", { class: "display", role: "status", id: "rolled" });
  const again = button(msg("Roll again"), "die", roll, { class: "main", id: "roll" });
  const numbers = game.cards.map((each) => {
    const label = msg("Card {number}", { number: each.number });
    return html(
      "button",
      { "aria-label": label, onclick: () => check(each, checked) },
      each.number,
    );
  });
  showDie();
  check(null, 0);
  const title = html("h2", {}, msg("Check a figure"));
  const panel = [title, past, advice, div("numbers", numbers), answers];
  return div("referee", die, html("section", { class: "panel" }, panel));
}
