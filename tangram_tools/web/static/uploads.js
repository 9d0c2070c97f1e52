// Handing the user's files to the server.

import { button } from "play/controls.js";
import { html } from "play/dom.js";
import { msg } from "play/messages.js";
import { call, Refusal } from "./server.js";
import { workshop } from "./workshop.js";

/** @param {string} label @param {(files: File[]) => unknown} onFiles
 * @param {{class?: string, multiple?: boolean}} how */
export function chooseFiles(label, onFiles, { multiple, ...look } = {}) {
  const input = html("input", { type: "file", hidden: true, multiple });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    return files.length > 0 && onFiles(files);
  });
  const ask = () => input.click();
  return html("span", {}, button(label, "picture", ask, look), input);
}

/** @param {string} view @param {File} file @param {Record<string, string | boolean>} values
 * @param {{doing: string, stop?: AbortController}} how */
export async function upload(view, file, values, how) {
  // The server refuses it too, but a browser that is still sending would not hear why.
  if (file.size > workshop.uploadLimit) {
    const cause = msg("the file is over the limit of {limit} MB", {
      limit: workshop.uploadLimit / 2 ** 20,
    });
    throw new Refusal({
      place: file.name,
      cause,
      cure: msg("Split it, or save it smaller."),
      code: "over-limit",
    });
  }
  return call(view, { name: file.name, ...values }, { ...how, upload: file });
}
