// Modal dialogs and confirmations.

import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

/**
 * Open a modal dialog, which leaves the page when it closes.
 * @param {string} title @param {...import("./dom.js").Child} content
 */
export function openDialog(title, ...content) {
  const close = { class: "icon-button", "data-closes": true, "aria-label": _("Close") };
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: (event) => event.target.remove() },
    h("header", {}, h("h2", {}, title), h("button", close, icon("close"))),
    h("div", { class: "stack" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title @param {string} detail @param {string} action the button that agrees
 * @param {"danger" | "primary"} [look]
 * @returns {Promise<boolean>}
 */
export function confirmed(title, detail, action, look = "danger") {
  const buttons = h(
    "form",
    { method: "dialog", class: "actions" },
    h("button", { class: "button", autofocus: true }, _("Cancel")),
    h("button", { class: `button ${look}`, value: "yes" }, action),
  );
  const dialog = openDialog(title, h("p", {}, detail), buttons);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
