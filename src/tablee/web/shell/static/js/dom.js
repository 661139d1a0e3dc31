// Building and finding elements. Strings always become text, never markup.

import { listen, nodesOf, render } from "./render.js";

export { render };

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/**
 * Attributes by name. `onclick` and the like add listeners, `--name` sets a CSS variable, and
 * false or null leaves an attribute out (`aria-*` ones are spelt "true" or "false").
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  /** @type {Record<string, (event: any) => unknown>} */
  const listeners = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (typeof value === "function") listeners[name.slice(2)] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else element.toggleAttribute(name, value);
  }
  listen(element, listeners);
  fill(element, ...children);
  return element;
}

/**
 * Give a new element its children. To update one that is on the page, use `render`.
 * @param {Element} element @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * @template {string} T
 * @param {T} tag @param {Attributes} [attributes] @param {...Child} children
 * @returns {T extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[T] : HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  return /** @type {any} */ (build(document.createElement(tag), attributes, children));
}

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One of the site's icons. @param {string} name */
export function icon(name) {
  const picture = svg("use", { href: `#icon-${name}` });
  return svg("svg", { class: "icon", "aria-hidden": true }, picture);
}

/**
 * Put the symbols of an SVG file in the page, for `<use href="#ID">`. A `use` that names the file
 * itself would fetch it again at each redraw, and be blank with no network.
 * @param {URL} address
 */
export async function loadSymbols(address) {
  const text = await (await fetch(address)).text();
  const { children } = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  find("#symbols", SVGElement).append(...children);
}

/**
 * An element that must exist.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector @param {new () => E} [type] @param {ParentNode} [root]
 * @returns {E}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`No element ${selector}`);
  return /** @type {E} */ (element);
}

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export function findAll(selector, root = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))];
}

/** What the template put in `<script type="application/json" id="page-data">`. */
export function pageData() {
  return JSON.parse(find("#page-data").textContent ?? "");
}

/** A short message that goes away by itself. @param {string} text @param {"info" | "error"} [kind] */
export function toast(text, kind = "info") {
  const note = h("p", { class: `toast ${kind}`, onclick: (event) => event.target.remove() }, text);
  // Anything outside an open modal dialog is dimmed, and hidden from screen readers.
  const modal = findAll("dialog[open]").at(-1);
  if (modal) modal.append(Object.assign(note, { role: "alert" }));
  else find("#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/** Say something to screen readers only. @param {string} text */
export function announce(text) {
  const log = find("#announcements");
  log.append(h("p", {}, text));
  if (log.childElementCount > 12) log.firstElementChild?.remove();
}
