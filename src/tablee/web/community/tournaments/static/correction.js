// Asking the organiser what a game's result should be.

import { openDialog } from "/static/js/dialogs.js";
import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

/** @typedef {number[] | null} Places by seat; null for half a point each */

export const CORRECTIONS_SHOW = _(
  "Everyone will see that you corrected it, and the first result. Ratings do not change.",
);

/** @param {string} label @param {Places | "undo"} places */
const choice = (label, places) =>
  h("button", { class: "button", value: JSON.stringify(places) }, label);

/** @param {string[]} names */
const forTwo = (names) => [
  choice(_("{name} wins", { name: names[0] }), [0, 1]),
  choice(_("{name} wins", { name: names[1] }), [1, 0]),
];

/** @param {string[]} names @param {number[]} points as they stand */
function forMore(names, points) {
  const fields = names.map((name, seat) => {
    const ahead = points.filter((other) => other > points[seat]).length;
    const options = names.map((_name, place) =>
      h("option", { value: place, selected: place === ahead }, place + 1),
    );
    const label = _("Place of {name}", { name });
    return h("label", { class: "row spread" }, label, h("select", {}, options));
  });
  return [...fields, h("button", { class: "button primary", value: "places" }, _("Save"))];
}

/**
 * @param {string[]} names @param {number[]} points @param {string[]} figures the points, as shown
 * @param {string} [limit] what it is too late to change
 * @param {boolean} [corrected] whether there is a correction to undo
 * @returns {Promise<Places | "undo" | undefined>} undefined if they thought better of it
 */
export function askPlaces(names, points, figures, limit, corrected) {
  const form = h(
    "form",
    { method: "dialog", class: "stack" },
    names.length === 2 ? forTwo(names) : forMore(names, points),
    choice(_("Half a point each"), null),
    corrected && choice(_("Undo the correction"), "undo"),
  );
  const warnings = [h("p", {}, CORRECTIONS_SHOW), limit && h("p", { class: "notice" }, limit)];
  const sides = names.map((name, seat) =>
    h("p", { class: "side" }, h("bdi", { class: "name" }, name), h("strong", {}, figures[seat])),
  );
  const standing = h(
    "div",
    { class: "pairing" },
    h("div", { class: "grow" }, h("p", { class: "muted small" }, _("As it stands")), sides),
  );
  const dialog = openDialog(_("Correct the result"), standing, warnings, form);
  const chosen = () => [...form.querySelectorAll("select")].map(({ value }) => Number(value));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      const answer = dialog.returnValue;
      resolve(answer === "places" ? chosen() : answer ? JSON.parse(answer) : undefined);
    }),
  );
}
