// Stands in for the modules that touch the table's page. `page-hooks.js` sends their importers here.

import { register } from "node:module";
import "./browser.js";

register("./page-hooks.js", import.meta.url);

/** What is on the page. `newPage` replaces all of it. */
export const page = {};

export function newPage() {
  const window = new EventTarget();
  Object.assign(page, { window, elements: {}, notices: {}, toasts: [], aids: true });
  globalThis.addEventListener = window.addEventListener.bind(window);
  find("#curtain").hidden = true;
}

class FakeElement extends EventTarget {
  dataset = {};
  focus() {}
  toggleAttribute(name, value) {
    this[name] = value;
  }
}

Object.assign(globalThis, {
  HTMLInputElement: FakeElement,
  HTMLButtonElement: FakeElement,
  SubmitEvent: class {},
});

export const find = (selector) => (page.elements[selector] ??= new FakeElement());
export const findAll = (selector) => [find(selector)];
export const h = (_tag, _attributes, text) => text;
export const render = (element, content) => (element.content = content);
export const toast = (text) => page.toasts.push(text);
export const setNotice = (name, notice) => (page.notices[name] = notice);
export const aidsWanted = () => page.aids;
export const makeScene = (parts) => ({ aids: page.aids, ...parts });
export const openCard = () => {};
