// The buttons under a board that go back and forth, and the keys that they stand for.

import { find } from "../dom.js";

/** @param {Record<string, (() => void) | undefined>} steps by key */
export function wireSteps(steps) {
  for (const [key, step] of Object.entries(steps))
    find(`#controls [aria-keyshortcuts=${key}]`).addEventListener("click", () => step?.());
  addEventListener("keydown", (event) => {
    const step = steps[event.key];
    const busy =
      event.target instanceof Element && event.target.closest("input, select, dialog, [role=tab]");
    if (!step || busy || event.defaultPrevented || event.altKey) return;
    event.preventDefault();
    step();
  });
}
