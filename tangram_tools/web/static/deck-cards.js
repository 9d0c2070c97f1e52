// A deck's cards as printed, with a button over each figure; and dragging figures onto them.

/** @import { Fairness } from "./deck-fairness.js" */
import { icon } from "play/controls.js";
import { div, html, set } from "play/dom.js";
import { follow } from "play/hands.js";
import { msg, nameOf } from "play/messages.js";
import { addressOf } from "./server.js";
import { workshop } from "./workshop.js";

/** @typedef {{card: number, colour: string}} Place */
/**
 * @typedef {object} Cell
 * @property {string} colour
 * @property {string} holds An id for its figure and pin, which an edit sends back to the server.
 * @property {Record<string, string>} names
 * @property {boolean} pinned
 * @property {number[]} box Its left, top, width and height, as fractions of the card's size.
 */
/** @typedef {{number: number, digest: string, cells: Cell[]}} Card */
/**
 * @typedef {object} Deck
 * @property {string} version
 * @property {boolean} canUndo
 * @property {string} set The key of its piece set.
 * @property {string} colouring
 * @property {{colour: string, from: number}[]} bands The lowest score that belongs on each colour.
 * @property {[number, number]} size A card's width and height, in millimetres.
 * @property {Card[]} cards
 * @property {Fairness} fairness
 */

/** Dragging within this many pixels of the top or bottom of the view scrolls the page. */
const SCROLL_EDGE = 60;

/** @type {(place: Place) => string} */
export const idOf = ({ card, colour }) => `at-${card}-${colour}`;

/** @type {(element: Element | null) => Place | undefined} */
function placeOf(element) {
  const [, card, colour] = element?.closest(".spot")?.id.split("-") ?? [];
  return card ? { card: Number(card), colour } : undefined;
}

/**
 * @param {Card} card
 * @param {{deck: Deck, side: string}} view
 * @param {(spot: HTMLElement, place: Place) => void} prepare
 */
export function cardView({ number, digest, cells }, { deck, side }, prepare) {
  const label = msg("Card {number}", { number });
  const [width, height] = deck.size.map((length) => Math.round(10 * length));
  const src = addressOf("deck/card", { side, digest });
  const face = cells.length
    ? html("img", { loading: "lazy", src, alt: "", width, height, draggable: "false" })
    : html("p", { class: "empty" }, label);
  const spots = cells.map((cell) => {
    const place = { card: number, colour: cell.colour };
    const colour = workshop.colours.find(({ id }) => id === cell.colour)?.name;
    const words = [nameOf(cell), label, colour, cell.pinned && msg("pinned")];
    const name = words.filter(Boolean).join(", ");
    const attributes = { class: "spot", id: idOf(place), "aria-label": name };
    const spot = html("button", attributes, cell.pinned && icon("pin"));
    const [left, top, width, height] = cell.box.map((share) => `${100 * share}%`);
    Object.assign(spot.style, { left, top, width, height });
    prepare(spot, place);
    return spot;
  });
  const { totals, usual, odd_cards } = deck.fairness;
  const total = Math.round(totals.find((each) => each.card === number)?.total ?? usual);
  const isOdd = odd_cards.includes(number);
  const odd =
    total > usual
      ? msg("{total} points: too hard", { total })
      : msg("{total} points: too easy", { total });
  const caption = [isOdd && icon("warning"), isOdd ? odd : msg("{total} points", { total })];
  const under = html("figcaption", { class: isOdd && "odd" }, caption);
  return html("figure", { "aria-label": label }, div("card", face, spots), under);
}

/**
 * Let something be dragged onto a figure of a card, or else be tapped or pressed.
 * @param {HTMLElement} handle
 * @param {() => Element} likeness Makes the picture that follows the pointer.
 * @param {{drop: (place: Place) => unknown, tap: () => unknown}} on
 */
export function draggable(handle, likeness, on) {
  // A drag also ends in a click, so only a click from the keyboard counts here.
  set(handle, { onclick: (event) => event.detail === 0 && on.tap() });
  handle.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    const ghost = div("ghost");
    /** @param {PointerEvent} event */
    const under = (event) => document.elementFromPoint(event.clientX, event.clientY);
    const clear = () => document.querySelector(".spot.aimed")?.classList.remove("aimed");
    const finish = () => {
      ghost.remove();
      clear();
    };
    follow(handle, down, {
      move(event) {
        if (!ghost.isConnected) document.body.appendChild(ghost).append(likeness());
        Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
        clear();
        under(event)?.closest(".spot")?.classList.add("aimed");
        scrollToward(event.clientY);
      },
      drop(event) {
        finish();
        const place = placeOf(under(event));
        return place && on.drop(place);
      },
      tap: on.tap,
      cancel: finish,
    });
  });
}

/** @param {number} y */
function scrollToward(y) {
  const main = document.querySelector("main");
  const { top = 0, bottom = 0 } = main?.getBoundingClientRect() ?? {};
  main?.scrollBy(
    0,
    (Math.max(0, y - bottom + SCROLL_EDGE) - Math.max(0, top + SCROLL_EDGE - y)) / 3,
  );
}

/** The part of a card's picture that lies under a spot. @param {HTMLElement} spot */
export function cutOut(spot) {
  const [picture, face] = [div("cut-out"), spot.parentElement?.querySelector("img")];
  Object.assign(picture.style, {
    width: `${spot.offsetWidth}px`,
    height: `${spot.offsetHeight}px`,
    background: `url("${face?.src}") -${spot.offsetLeft}px -${spot.offsetTop}px / ${face?.width}px`,
  });
  return picture;
}
