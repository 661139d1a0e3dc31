// What the page shows beside the board: the card tracker and the final score.

import { h } from "/static/js/dom.js";
import { _, listed, ngettext, points } from "/static/js/i18n.js";
import { COLOURS, NUMBERS, amounts, art, chip, meeple } from "./pieces.js";
import { cardName, changeInWords, hasLeft, timelineName } from "./words.js";

/** @import { Scene, Tracker, View } from "./types.js" */

/** The limit on turns is mentioned only once it is this near. */
const FEW_TURNS = 20;

/** @param {View} view @param {Tracker} tracker */
export function trackerReport(view, { unseen, held, collapsing, turns_left }) {
  const groups = [
    { state: "held", label: _("In another hand"), cards: held },
    { state: "unseen", label: _("Unseen"), cards: unseen.filter((card) => !held.includes(card)) },
    { state: "mine", label: _("Your hand"), cards: view.hand },
    { state: "table", label: _("On the table"), cards: view.timelines.flatMap((t) => t.cards) },
    { state: "gone", label: _("Discards"), cards: view.discards },
  ].filter(({ cards }) => cards.length);
  /** @param {string} card */
  const count = (card) => unseen.filter((other) => other === card).length;
  const legend = groups.map(({ state, label }) =>
    h("li", {}, h("i", { "data-state": state }, 7), label),
  );
  return h(
    "div",
    { class: "ts-tracker" },
    h(
      "div",
      { class: "ts-chart" },
      COLOURS.map((colour) => trackedColour(colour, groups)),
      h("ul", { "aria-hidden": true }, legend),
    ),
    h(
      "p",
      { class: "ts-chips" },
      _("Unseen special cards:"),
      ["vortex", "freeze"].map((card) =>
        h("span", {}, chip(card, cardName(card)), ` × ${count(card)}`),
      ),
    ),
    dangers(_("Would collapse a timeline, in your hand:"), view.hand, collapsing),
    dangers(_("Would collapse a timeline, unseen:"), unseen, collapsing),
    turns_left <= FEW_TURNS &&
      h("p", {}, ngettext("At most {n} turn is left.", "At most {n} turns are left.", turns_left)),
  );
}

/** @param {string} colour @param {{state: string, label: string, cards: string[]}[]} groups */
function trackedColour(colour, groups) {
  const cards = NUMBERS.map((number) => {
    const group = groups.find(({ cards }) => cards.includes(colour + number));
    return { number, group };
  });
  const facts = groups.flatMap((group) => {
    const numbers = cards.filter((card) => card.group === group).map(({ number }) => `${number}`);
    return numbers.length ? [`${group.label} ${listed(numbers)}`] : [];
  });
  const label = [timelineName(colour), ...facts].join(". ");
  return h(
    "div",
    { "data-suit": colour, role: "img", "aria-label": label },
    art(colour),
    cards.map(({ number, group }) =>
      h("i", { "data-state": group?.state, title: group?.label }, number),
    ),
  );
}

/** @param {string} title @param {string[]} cards @param {Record<string, number>} collapsing */
function dangers(title, cards, collapsing) {
  const items = cards
    .filter((card) => card in collapsing)
    .map((card) => {
      const gain = { crystals: collapsing[card] };
      const piece = chip(card, [cardName(card), changeInWords(gain)].filter(Boolean).join(", "));
      piece.append(...amounts(gain));
      return piece;
    });
  return items.length > 0 && h("div", {}, h("p", {}, title), h("p", { class: "ts-chips" }, items));
}

/** @param {Scene} scene */
export function scoreReport({ view, seats }) {
  const sources = /** @type {const} */ ([
    ["empty", _("Empty collapse")],
    ["partial", _("Partial collapse")],
    ["complete", _("Complete collapse")],
    ["overflow", _("Overflow")],
  ]).filter(([source]) => source !== "overflow" || view.earnings.some((row) => row.overflow));
  /** Those who left come last, as in the result. @param {number} seat */
  const standing = (seat) => (hasLeft(view, seat) ? -1 : view.scores[seat]);
  const order = [...view.scores.keys()].sort((a, b) => standing(b) - standing(a));
  /** @param {number} seat */
  const heading = (seat) =>
    h(
      "th",
      { scope: "col" },
      meeple(seat, { role: "img", "aria-label": seats[seat].name, title: seats[seat].name }),
    );
  /** @param {string} title @param {(seat: number) => import("/static/js/dom.js").Child} cell */
  const row = (title, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      order.map((seat) => h("td", {}, cell(seat))),
    );
  return h(
    "table",
    { class: "ts-scores" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, art("crystal"), " ", _("Crystals")),
        order.map(heading),
      ),
    ),
    h(
      "tbody",
      {},
      sources.map(([source, title]) => row(title, (seat) => points(view.earnings[seat][source]))),
    ),
    h(
      "tfoot",
      {},
      row(_("Total"), (seat) => h("b", {}, view.scores[seat])),
    ),
  );
}
