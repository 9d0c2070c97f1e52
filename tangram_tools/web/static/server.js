// Calling the server's views. See calls.py for the other end.

import { language, msg } from "play/messages.js";
import { progressNotice, tell } from "./notices.js";

/** @typedef {{cause: string, cure: string, place?: string, code?: string}} Fault */

const token = new URLSearchParams(location.search).get("token") ?? "";

/** An error for the user, with its cause and cure. If nothing catches it, the page shows it. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.cause);
    this.fault = fault;
  }
}

/** @type {(view: string, values?: Record<string, string | number | boolean>) => string} */
export function addressOf(view, values = {}) {
  return `/api/${view}?${new URLSearchParams({ lang: language(), ...values, token })}`;
}

/**
 * @param {string} view
 * @param {Record<string, any>} values
 * @param {object} [how]
 * @param {string} [how.doing] For long work: the label beside its progress bar and Cancel button.
 * @param {AbortController} [how.stop]
 * @param {Blob} [how.upload]
 * @param {string} [how.lang]
 * @returns {Promise<any>}
 */
export async function call(view, values = {}, how = {}) {
  const { doing, upload, stop = new AbortController(), lang = language() } = how;
  const notice = doing ? progressNotice(doing, () => stop.abort()) : null;
  try {
    const response = await fetch(addressOf(view, { ...(upload && values), lang }), {
      method: "POST",
      headers: { "Content-Type": upload ? "application/octet-stream" : "application/json" },
      body: upload ?? JSON.stringify(values),
      signal: stop.signal,
    });
    if (response.status !== 403) {
      for await (const { progress, note, error, result } of linesOf(response)) {
        if (error) throw new Refusal(error);
        if (result) return result;
        if (note) tell(note);
        if (progress) notice?.show(progress.done / progress.total);
      }
    }
  } catch (error) {
    if (error instanceof Refusal || stop.signal.aborted) throw error;
  } finally {
    notice?.close();
  }
  throw new Refusal({
    cause: msg("the workshop is not answering"),
    cure: msg(
      "Start the workshop again, and open the new address that it gives. Your unsaved figures are kept.",
    ),
    code: "stopped",
  });
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
  yield JSON.parse(rest);
}

/** Returns a function that aborts the previous call, and gives the controller for the next one. */
export function oneAtATime() {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest;
  };
}
