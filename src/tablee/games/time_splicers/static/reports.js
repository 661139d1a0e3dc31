// What the page shows beside the board: the card tracker and the final score.

import { h } from "/static/js/dom.js";
import { _, listed, ngettext, points } from "/static/js/i18n.js";
import { COLOURS, NUMBERS, amounts, art, chip, meeple } from "./pieces.js";
import { cardName, changeInWords, timelineName } from "./words.js";

/** @import { Scene, Tracker, View } from "./types.js" */

/** The limit on turns is mentioned only once it is this near. */
const FEW_TURNS = 20;

/** @param {View} view @param {Tracker} tracker */
export function trackerReport(view, { unseen, held, collapsing, turns_left }) {
  const groups = [
    { state: "held", label: _("In another hand"), cards: held },
    {
      state: "unseen",
      label: _("Still hidden"),
      cards: unseen.filter((card) => !held.includes(card)),
    },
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
      h("ul", { class: "plain-list", "aria-hidden": true }, legend),
    ),
    h(
      "p",
      { class: "ts-chips" },
      _("Special cards still hidden:"),
      ["vortex", "freeze"].map((card) =>
        h("span", {}, chip(card, cardName(card)), ` × ${count(card)}`),
      ),
    ),
    dangers(_("In your hand, these would earn crystals if played:"), view.hand, collapsing),
    dangers(
      _("Still hidden, these would earn crystals for whoever plays them:"),
      unseen,
      collapsing,
    ),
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

/** Where each player's crystals came from. @param {Scene} scene */
export function scoreReport({ view, seats, order }) {
  const sources = /** @type {const} */ ([
    ["empty", _("Empty")],
    ["partial", _("Partial")],
    ["complete", _("Complete")],
    ["overflow", _("Overflow")],
  ]).filter(([source]) => source !== "overflow" || view.earnings.some((row) => row.overflow));
  // A game that was set up in a position starts with crystals of no known kind.
  const before = (/** @type {number} */ seat) =>
    sources.reduce((rest, [source]) => rest - view.earnings[seat][source], view.scores[seat]);
  const headings = [
    _("Player"),
    ...(view.start ? [_("Before")] : []),
    ...sources.map(([, title]) => title),
  ];
  const rows = order.map((seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, meeple(seat), h("bdi", {}, seats[seat].name))),
      view.start && h("td", {}, points(before(seat))),
      sources.map(([source]) => h("td", {}, points(view.earnings[seat][source]))),
    ),
  );
  return h(
    "table",
    { class: "ts-scores" },
    h("caption", {}, art("crystal"), " ", _("Crystals, by kind of collapse")),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h("tbody", {}, rows),
  );
}
