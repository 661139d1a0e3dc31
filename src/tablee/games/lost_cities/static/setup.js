// The places of a position of Lost Cities, as they lie on the table.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

export { cardFace as face, cardName } from "./cards.js";
export const HISTORY = ["habits", "shown", "stall"];
export const DEPENDING = { rounds: ["round", "totals", "starter"] };

/** @param {import("/static/js/analysis/editor.js").Editor} editor */
export function layout(editor) {
  return [
    editor.place("theirs", _("Their expeditions")),
    editor.place("piles", _("Discards, bottom first"), { stacked: true }),
    editor.place("mine", _("My expeditions")),
    editor.place("hand", _("My hand")),
    h(
      "div",
      { class: "extras" },
      editor.place("held", _("Cards that I saw them take")),
      editor.rounds(-333, 666),
    ),
  ];
}
