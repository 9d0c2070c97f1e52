// Messages in the page's language. As in Python, the key is the English wording.

/** The translations that `messages.catalogue.for_browser` gives.
 * @typedef {{lang: string, messages: Record<string, string[]>, pluralForms: string}} Catalogue
 * @typedef {Record<string, string | number>} Values */

/** @type {Catalogue} */
let catalogue = { lang: "en", messages: {}, pluralForms: "" };

/** @param {Catalogue} chosen */
export function useCatalogue(chosen) {
  catalogue = chosen;
  document.documentElement.lang = chosen.lang;
}

export const language = () => catalogue.lang;

/** @type {(english: string, values?: Values) => string} */
export const msg = (english, values = {}) =>
  filled(catalogue.messages[english]?.[0] ?? english, values);

/** Like `msg`, for English words whose translation depends on their context.
 * @type {(context: string, english: string, values?: Values) => string} */
export const msgFor = (context, english, values = {}) =>
  filled(catalogue.messages[`${context}\x04${english}`]?.[0] ?? english, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export const plural = (one, many, count, values = {}) => {
  const form = Number(catalogue.pluralForms[count < 200 ? count : 100 + (count % 100)]);
  const wording = catalogue.messages[one]?.[form] ?? (count === 1 ? one : many);
  return filled(wording, { count, ...values });
};

/** @type {(figure: {names: Record<string, string>}) => string} */
export const nameOf = ({ names }) =>
  names[catalogue.lang] || names.en || Object.values(names).join("");

/** @type {(wording: string, values: Values) => string} */
const filled = (wording, values) =>
  wording.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(catalogue.lang));
