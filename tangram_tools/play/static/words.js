// The words of the page, in the language chosen.

/** @typedef {{lang: string, phrases: Record<string, string>}} Words */

/** @type {Words} */
let words = { lang: "en", phrases: {} };

/** @param {Words} chosen */
export function speak(chosen) {
  words = chosen;
  document.documentElement.lang = chosen.lang;
}

export const language = () => words.lang;

/** The phrase with a key such as "play.hint". With a count of one, its "_one" form if it has one.
 * @type {(key: string, values?: Record<string, string | number>) => string} */
export function say(key, values = {}) {
  const form = new Intl.PluralRules(words.lang).select(Number(values.count));
  const phrase = words.phrases[`${key}_${form}`] ?? words.phrases[key] ?? key;
  return phrase.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(words.lang));
}

/** @type {(section: string, name: string) => string} For names that users may have made up. */
export const called = (section, name) => words.phrases[`${section}.${name}`] ?? name;

/** @type {(figure: {names: Record<string, string>}) => string} */
export const nameOf = ({ names }) => names[words.lang] || names.en || Object.values(names).join("");
