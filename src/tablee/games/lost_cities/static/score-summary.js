// The field journal beside the board: how the score adds up, and which cards are still about.

import { openDialog } from "/static/js/dialogs.js";
import { h } from "/static/js/dom.js";
import { _, ngettext, points } from "/static/js/i18n.js";
import { COLOURS, CONTINENTS, cardRow, faceOf, spoken, symbol } from "./cards.js";
import { suit, sum, working } from "./scoring.js";

/** @import { Laid, Scene, Tracker } from "./table.js" */

/**
 * The latest round column by column, then every round’s total.
 * @param {Scene} scene @param {Laid[]} rounds
 */
export function ledger(scene, rounds) {
  const latest = rounds[rounds.length - 1];
  const seats = scene.order;
  const totals = rounds.map((round) => seats.map((seat) => sum(round.column_scores[seat])));
  /** @param {string} title @param {number[]} scores */
  const line = (title, scores) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      scores.map((n) => h("td", {}, points(n))),
    );
  const names = seats.map((seat) =>
    h("th", { scope: "col" }, h("bdi", { class: "ellipsis" }, scene.seats[seat].name)),
  );
  const columns = latest.piles.map((_pile, index) => ledgerRow(scene, latest, index, seats));
  // Of the rounds before a set-up position, only the sum is known, and the last of them has it.
  const unknown = rounds.filter(({ piles }) => !piles.length).length;
  const byRound = totals
    .map((scores, index) =>
      line(
        index < unknown ? _("Earlier rounds") : _("Round {number}", { number: index + 1 }),
        scores,
      ),
    )
    .slice(Math.max(0, unknown - 1));
  const overall = [0, 1].map((side) => sum(totals.map((scores) => scores[side])));
  const title =
    rounds.length > 1 ? _("Round {number}", { number: rounds.length }) : _("Expedition");
  return h(
    "table",
    { class: "lc-ledger" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), names)),
    h("tbody", {}, columns),
    h("tfoot", {}, rounds.length > 1 && byRound, line(_("Total"), overall)),
  );
}

/** @param {Scene} scene @param {Laid} round @param {number} index @param {number[]} seats */
function ledgerRow(scene, round, index, seats) {
  const colour = COLOURS[index];
  const cells = seats.map((seat) =>
    h(
      "td",
      {},
      h("b", {}, points(round.column_scores[seat][index])),
      " ",
      h("small", {}, working(round.columns[seat][index], scene.options.rules)),
    ),
  );
  return h("tr", {}, h("th", { scope: "row" }, symbol(colour), CONTINENTS[colour]), cells);
}

/** @param {Scene} scene @param {Tracker} tracker */
export function cardTracker(scene, { unseen, opponent_holds: held, turns_left, wanted, to_play }) {
  const suits = scene.view.piles.map((_pile, index) =>
    trackedSuit(suit(COLOURS[index], scene.options.rules), unseen, held),
  );
  const count = ngettext("{n} card still hidden", "{n} cards still hidden", unseen.length);
  const parts = [
    h("h3", {}, count),
    h("p", {}, _("Those in a box are in the deck or in another hand. The rest have been seen.")),
    h("div", { class: "lc-suits" }, suits),
  ];
  if (scene.seat === null) return h("div", { class: "lc-tracker" }, parts);
  const turns = ngettext(
    "You have {n} turn left, if all draws are from the deck.",
    "You have {n} turns left, if all draws are from the deck.",
    turns_left,
  );
  const worth = to_play.length
    ? _("These would raise your score the most in that time:")
    : _("No card in your hand would raise your score in that time.");
  const hurried = wanted.length > turns_left && turns_left > 0;
  return h(
    "div",
    { class: "lc-tracker" },
    parts,
    h("h3", {}, _("Your opponent holds")),
    held.length ? cardRow(held) : h("p", {}, _("Cards that they take from a pile will show here.")),
    h("h3", {}, _("Cards to play")),
    h("p", {}, turns, " ", worth),
    to_play.length > 0 && cardRow(to_play),
    hurried &&
      h(
        "p",
        {},
        _("You have more good cards than turns. Drawing from a pile makes the round last."),
      ),
  );
}

/** @param {string[]} cards @param {string[]} unseen @param {string[]} held */
function trackedSuit(cards, unseen, held) {
  const colour = cards[0][0];
  const cells = cards.map((card, index) => {
    const rank = index - cards.indexOf(card);
    const [hidden, known] = [unseen, held].map((some) => some.filter((c) => c === card).length);
    const state = rank < hidden ? "unseen" : rank < hidden + known ? "held" : "seen";
    return h("span", { "data-state": state }, faceOf(card));
  });
  const label = _("{continent}, unseen: {cards}", {
    continent: CONTINENTS[colour],
    cards: spoken(unseen.filter((card) => card[0] === colour)),
  });
  const attributes = { "data-colour": colour, role: "img", "aria-label": label };
  return h("div", attributes, symbol(colour), cells);
}

/** @param {string} colour @param {string[]} cards */
export function openPile(colour, cards) {
  openDialog(
    _("{continent} discard pile", { continent: CONTINENTS[colour] }),
    h("div", { class: "lc-spread" }, cardRow(cards.toReversed())),
    h("p", { class: "muted" }, _("The top card comes first.")),
  );
}
