// Making elements. Text only ever enters the page as text: nothing here parses markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 * An attribute whose value is a function, such as `onclick`, is added as a listener. */

/** @type {<E extends Element>(element: E, attributes: Attributes) => E} */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/** @type {<E extends Element>(element: E, ...children: (Child | Child[])[]) => E} */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(set(document.createElement(tag), attributes), ...children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @type {(classes: string, ...children: (Child | Child[])[]) => HTMLDivElement} */
export const div = (classes, ...children) => html("div", { class: classes }, ...children);

/** JSON values in localStorage. Some browsers refuse it to a page opened from a file. */
export const memory = {
  /** @type {(key: string) => any} */
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`tangram:${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @type {(key: string, value: unknown) => boolean} Returns whether the value was stored. */
  write(key, value) {
    try {
      localStorage.setItem(`tangram:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
