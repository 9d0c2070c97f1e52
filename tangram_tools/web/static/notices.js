// Notices of results, progress and errors; dialogs; and check boxes.

/** @import { Child } from "play/dom.js" */
/** @import { Fault } from "./server.js" */
import { button, icon, row } from "play/controls.js";
import { div, html, set } from "play/dom.js";
import { msg } from "play/messages.js";

/** In milliseconds: the delay before progress is shown, and how long a message stays in view. */
const [PATIENCE, READING_TIME] = [400, 8000];

/** Show a notice in place of any other of its kind. Progress notices stack instead.
 * @type {(notice: HTMLElement) => void} */
function post(notice) {
  const tray = document.querySelector("#notices");
  if (!notice.matches(".working")) tray?.querySelector(`.${notice.classList[1]}`)?.remove();
  tray?.append(notice);
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(fault: Fault) => HTMLElement} */
export function faultText({ place, cause, cure }) {
  const words = [html("strong", {}, `${capitalised(cause)}.`), " ", cure];
  const where = place && html("span", { class: "aside" }, place);
  return div("fault", icon("warning"), html("p", {}, words, where));
}

/** @param {() => unknown} close */
const closer = (close) => button(msg("Close"), "close", close, { class: "quiet bare" });

// An error is out of date once the user has gone on to something else.
for (const name of ["click", "submit", "hashchange"]) {
  const dismiss = (/** @type {Event} */ { target }) => {
    const shown = document.querySelector("#notices .bad");
    if (!(target instanceof Node && shown?.contains(target))) shown?.remove();
  };
  window.addEventListener(name, dismiss, { capture: true });
}

/** @param {Fault} fault */
export function complain(fault) {
  const notice = html("div", { class: "notice bad", role: "alert" }, faultText(fault));
  notice.append(closer(() => notice.remove()));
  post(notice);
}

/** @type {(text: string, action?: {label: string, act: () => unknown}) => void} */
export function tell(text, action) {
  const notice = div("notice news", icon("check"), html("p", {}, text));
  const act = () => {
    notice.remove();
    return action?.act();
  };
  if (action) notice.append(button(action.label, null, act));
  post(notice);
  setTimeout(() => notice.remove(), READING_TIME);
}

/** @param {string} doing @param {() => void} cancel */
export function progressNotice(doing, cancel) {
  const bar = html("progress", { "aria-label": doing });
  const stop = button(msg("Cancel"), null, cancel);
  const notice = div("notice working", html("p", {}, doing, bar), stop);
  const timer = setTimeout(() => post(notice), PATIENCE);
  return {
    /** @param {number} share */
    show: (share) => set(bar, { value: share > 0 && share < 1 && share }),
    close() {
      clearTimeout(timer);
      notice.remove();
    },
  };
}

/** @param {string} id @param {string} text */
export function checkBox(id, text, checked = false) {
  const [box, words] = [html("input", { type: "checkbox", id, checked }), html("span", {}, text)];
  return { label: html("label", { class: "check" }, box, words), box, words };
}

/** Open a modal dialog. A click on any of its buttons with the class "closes" closes it.
 * @type {(title: string, ...children: (Child | Child[])[]) => HTMLDialogElement} */
export function dialog(title, ...children) {
  const close = () => box.close();
  const head = html("header", {}, html("h1", {}, title), closer(close));
  /** @type {HTMLDialogElement} */
  const box = html("dialog", { "aria-label": title }, div("panel", head, ...children));
  box.addEventListener("close", () => box.remove());
  box.addEventListener("click", ({ target }) => {
    if (target === box || (target instanceof Element && target.closest(".closes"))) close();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

/** @type {(title: string, text: string, yes: string) => Promise<boolean>} */
export const confirmed = (title, text, yes) =>
  new Promise((resolve) => {
    const agree = button(yes, null, () => resolve(true), { class: "main closes", id: "yes" });
    const refuse = button(msg("Cancel"), null, () => {}, { class: "closes" });
    const box = dialog(title, html("p", {}, text), row(agree, refuse));
    box.addEventListener("close", () => resolve(false));
  });
