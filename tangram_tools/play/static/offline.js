// The start of play.html, which carries its deck and its words with it.

import { fill, html } from "play/dom.js";
import { gameScreen } from "play/game.js";
import { useCatalogue } from "play/messages.js";

const { game, catalogue } = JSON.parse(document.querySelector("#deck")?.textContent ?? "");
useCatalogue(catalogue);
const screen = gameScreen(game, html("h1", {}, game.title), async (puzzle) => puzzle.hints ?? []);
fill(document.querySelector("main") ?? document.body, screen);
