// The places of a position of Time Splicers, and what each player has.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { COLOURS, chip } from "./pieces.js";
import { cardName, timelineName } from "./words.js";

/** @import { Editor } from "/static/js/analysis/editor.js" */

export { cardName };
export const HISTORY = ["kept", "last"];
export const DEPENDING = { players: ["seat", "left"], "max-rounds": ["round"] };

/** Those who are still at the table keep what they have. @param {import("/static/js/analysis/position-text.js").PositionText} text @param {number} players */
export function fitToPlayers(text, players) {
  for (const name of ["meeples", "freezes", "crystals", "tokens"]) text.shorten(name, players);
  text.shorten("hands", players - 1);
}

/** @param {string} card */
export const face = (card) => chip(card, cardName(card));

/** @param {Editor} editor */
export function layout(editor) {
  const seats = Array.from({ length: editor.options.players }, (_seat, index) => index);
  return [
    editor.place("table", _("Timelines")),
    editor.place("hand", _("My hand")),
    editor.place("discards", _("Discards")),
    h(
      "div",
      { class: "extras" },
      seats.map((seat) => player(editor, seat)),
      editor.box("acted", 0, "yes", _("I have taken my main action")),
    ),
  ];
}

/** @param {Editor} editor @param {number} seat counted from the player to move */
function player(editor, seat) {
  const table = editor.cardsIn("table");
  const spots = [
    ["", _("Choose…")],
    ...editor.codes.filter((card) => table.includes(card)).map((card) => [card, cardName(card)]),
    ["portal", _("Portal")],
    ["displaced", _("Displaced")],
  ];
  const frozen = editor.text.get("freezes", seat).toUpperCase();
  const freezes = COLOURS.filter(
    (c) => frozen.includes(c) || table.some((card) => card[0] === c),
  ).map((colour) =>
    editor.box(
      "freezes",
      seat,
      colour,
      _("{timeline}: freeze", { timeline: timelineName(colour) }),
    ),
  );
  const name = [_("Me"), _("The next player")][seat] ?? _("{n} seats after me", { n: seat });
  return h(
    "fieldset",
    {},
    h("legend", {}, name),
    h(
      "div",
      { class: "figures" },
      editor.choice("meeples", seat, _("Meeple"), spots),
      editor.number("crystals", seat, _("Crystals"), { usual: 0, most: editor.options.goal - 1 }),
      editor.number("tokens", seat, _("Tokens"), { usual: 2, most: 99 }),
      seat > 0 && editor.number("hands", seat - 1, _("Cards in hand"), { usual: 4, most: 7 }),
    ),
    h("details", {}, h("summary", {}, _("Freezes")), freezes),
  );
}
