// The screen for choosing a player and a figure. Figures run from easy to hard, ticked if solved.

/** @import { Step } from "play/game.js" */
import { button, icon, levelDots } from "play/controls.js";
import { div, fill, html } from "play/dom.js";
import { msg, nameOf } from "play/messages.js";
import { cell, silhouette, solution } from "play/pictures.js";
import { GUEST, isKept, players } from "play/progress.js";

const LONGEST_NAME = 24;

/**
 * @param {Step[]} steps
 * @param {string} player
 * @param {{current?: Step, onOpen: (step: Step) => void, onPlayers: () => void}} setting
 */
export function choosingScreen(steps, player, { current, onOpen, onPlayers }) {
  const solved = steps.filter(({ progress }) => progress.attempt.solved).length;
  const counts = { solved, total: steps.length };
  const standing = div(
    "standing",
    current && cell(silhouette(current.puzzle.outline), current.colour),
    div(
      "tally",
      html("strong", {}, msg("{solved} of {total} solved", counts)),
      html("progress", { value: solved, max: steps.length }),
      current &&
        button(
          current.progress.attempt.opened || solved ? msg("Go on") : msg("Start"),
          "play",
          () => onOpen(current),
          {
            class: "main",
            id: "go-on",
          },
        ),
    ),
  );
  const forgetful = msg("This browser will forget your progress when you close the page.");
  const levels = [...new Set(steps.map(({ puzzle }) => puzzle.level))].map((level) => {
    const tiles = steps
      .filter(({ puzzle }) => puzzle.level === level)
      .map((step) => tile(step, step === current, () => onOpen(step)));
    const title = html("h2", {}, msg("Level {level}", { level }), levelDots(level));
    return html("section", { class: "puzzles" }, title, tiles);
  });
  return div(
    "choosing",
    div("panel", standing, playerChoice(player, onPlayers)),
    !isKept() && html("p", { class: "aside", role: "alert" }, forgetful),
    levels,
  );
}

/** @type {(step: Step, isCurrent: boolean, onclick: () => void) => HTMLElement} */
function tile({ puzzle, colour, progress }, isCurrent, onclick) {
  const { solved, layout } = progress.attempt;
  const picture = cell(solved ? solution(puzzle.pieces) : silhouette(puzzle.outline), colour);
  if (solved || layout.pieces) {
    const label = solved ? msg("solved") : msg("started");
    const mark = { class: solved ? "mark solved" : "mark", role: "img", "aria-label": label };
    picture.append(html("span", mark, icon(solved ? "check" : "play")));
  }
  const name = html("span", { class: "name" }, nameOf(puzzle));
  const lengths = nameOf(puzzle)
    .split(/[ -]/)
    .map((word) => word.length);
  name.style.setProperty("--letters", String(Math.max(...lengths)));
  return html(
    "button",
    { class: "tile", "aria-current": isCurrent && "step", onclick },
    picture,
    name,
  );
}

/** @type {(player: string, onChange: () => void) => HTMLElement} */
function playerChoice(player, onChange) {
  const choose = (/** @type {string} */ name) => {
    players.choose(name);
    onChange();
  };
  const names = [...new Set([GUEST, ...players.all(), player])].map((name) =>
    button(name || msg("Guest"), null, () => choose(name), {
      "aria-pressed": String(name === player),
    }),
  );

  function askName() {
    const label = msg("Your name");
    const hints = { placeholder: label, "aria-label": label, maxlength: LONGEST_NAME };
    const name = html("input", { type: "text", id: "player-name", autocomplete: "off", ...hints });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      choose(name.value.trim() || player);
    };
    fill(more, html("form", { onsubmit }, name, html("button", { class: "main" }, msg("OK"))));
    name.focus();
  }

  function remove() {
    players.remove(player);
    onChange();
  }

  const more = div(
    "row",
    button(msg("New player"), "plus", askName, { class: "quiet", id: "new-player" }),
    player !== GUEST &&
      button(msg("Remove {name}", { name: player }), "close", remove, {
        class: "quiet aside",
        id: "remove-player",
      }),
  );
  return div("players", html("h2", {}, msg("Who is playing?")), div("row", names), more);
}
