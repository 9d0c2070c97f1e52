// The entry point of play.html, which has its deck and its translations embedded.

import { fill, html } from "play/dom.js";
import { gameScreen } from "play/game.js";
import { useCatalogue } from "play/messages.js";

const { game, catalogue } = JSON.parse(document.querySelector("#deck")?.textContent ?? "");

function show() {
  const values = new URLSearchParams(location.hash.split("?")[1]);
  const heading = html("h1", {}, game.title);
  const screen = gameScreen(game, heading, values, async (puzzle) => puzzle.hintOrder ?? []);
  fill(document.querySelector("main") ?? document.body, screen);
}

useCatalogue(catalogue);
window.addEventListener("hashchange", show);
show();
