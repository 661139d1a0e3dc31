// Messages that stay beside the board for as long as they are true.

import { guarded } from "../api.js";
import { find, h } from "../dom.js";
import { duration } from "../i18n.js";

/**
 * An action with `from` counts down to that moment of `performance.now()`, and works only then.
 * @typedef {{label: string, run: () => unknown, primary?: boolean, from?: number}} Action
 */
/** @typedef {{text: string, title?: string, actions?: Action[]}} Notice */

/** @type {Map<string, {element: HTMLElement, wording: string, notice: Notice}>} */
const shown = new Map();

/**
 * Show, replace or (given nothing) remove the notice of this name.
 * @param {string} name @param {Notice | null | false} [notice]
 */
export function setNotice(name, notice) {
  const before = shown.get(name);
  const wording = JSON.stringify(notice, (key, value) => (key === "from" ? undefined : value));
  // Keeping an unchanged one keeps its focus, and screen readers don't hear it twice.
  if (notice && before?.wording === wording) {
    before.notice = notice;
    return countDown();
  }
  shown.delete(name);
  if (!notice) return before?.element.remove();

  const buttons = (notice.actions ?? []).map(({ label, primary }, index) => {
    const onclick = guarded(async () => shown.get(name)?.notice.actions?.[index].run());
    return h(
      "button",
      { class: primary ? "button small primary" : "button small", onclick },
      label,
      h("span", { role: "timer" }),
    );
  });
  const element = h(
    "div",
    { class: "stage-notice", "data-notice": name },
    h("p", {}, notice.title && h("strong", {}, notice.title), notice.text),
    buttons.length > 0 && h("div", { class: "row" }, buttons),
  );
  const hadFocus = before?.element.contains(document.activeElement);
  if (before) before.element.replaceWith(element);
  else find("#notices").append(element);
  if (hadFocus) buttons[0]?.focus();
  shown.set(name, { element, wording, notice });
  countDown();
}

let countdownTimer = 0;

function countDown() {
  clearTimeout(countdownTimer);
  let counting = false;
  for (const { element, notice } of shown.values()) {
    element.querySelectorAll("button").forEach((button, index) => {
      const left = (notice.actions?.[index].from ?? 0) - performance.now();
      button.disabled = left > 0;
      find("[role=timer]", HTMLElement, button).textContent = left > 0 ? duration(left) : "";
      counting ||= left > 0;
    });
  }
  if (counting) countdownTimer = setTimeout(countDown, 250);
}
