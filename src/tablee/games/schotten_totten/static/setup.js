// The places of a position of Schotten Totten, as they lie on the table.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

export { cardFace as face, cardName } from "./cards.js";
export const HISTORY = ["recent"];
export const DEPENDING = { rounds: ["round", "totals"] };

const STONES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {import("/static/js/analysis/editor.js").Editor} editor */
export function layout(editor) {
  const lanes = STONES.map((stone, index) =>
    h(
      "div",
      {},
      editor.place("theirs", _("Their side of stone {stone}", { stone }), { index, short: "" }),
      h("b", { "aria-hidden": true }, stone),
      editor.place("mine", _("My side of stone {stone}", { stone }), { index, short: "" }),
    ),
  );
  const boxes = STONES.flatMap((stone, index) => {
    const full = ["mine", "theirs"].filter((side) => editor.cardsIn(side, index).length === 3);
    return [
      full.length > 0 &&
        editor.box("unclaimed", 0, `${stone}`, _("Stone {stone} is not claimed yet", { stone })),
      full.length > 1 &&
        editor.box("second", 0, `${stone}`, _("They completed stone {stone} first", { stone })),
    ];
  });
  return [
    h("span", { class: "place-name" }, _("Their cards above the stones, mine below")),
    h("div", { class: "st-setup" }, lanes),
    editor.place("hand", _("My hand")),
    h(
      "div",
      { class: "extras" },
      h("p", { class: "muted small" }, _("A stone that can be proved counts as claimed.")),
      boxes,
      editor.rounds(0, 5),
    ),
  ];
}
