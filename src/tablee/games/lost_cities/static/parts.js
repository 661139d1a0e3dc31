// The parts of the board, in reading order. `data-do` names what a click on a control does.

import { seatPlate } from "/static/js/board.js";
import { h } from "/static/js/dom.js";
import { _, points } from "/static/js/i18n.js";
import { CONTINENTS, cardFace, cardName, spoken, symbol } from "./cards.js";
import { guide } from "./guide.js";
import { camp } from "./piles.js";
import { hinted, stepOf } from "./table.js";

/** @import { Scene, Table, Tracker } from "./table.js" */
/** @typedef {{fresh: string | null, tracker: Tracker | null}} Notes */

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
export function layout(table, scene, notes) {
  const [near, far] = [table.near, 1 - table.near];
  return h(
    "div",
    {
      class: "lc-table",
      "data-step": stepOf(table),
      "data-ply": table.ply,
      "data-finished": table.finished,
      "--lanes": table.colours.length,
    },
    hand(table, scene, notes.fresh),
    guide(table, scene),
    h(
      "div",
      { class: "lc-map" },
      camp(table),
      expeditions(table, scene, near, timeLeft(table, notes.tracker)),
      expeditions(table, scene, far, roundNumber(table, scene)),
    ),
    player(table, scene, near),
    player(table, scene, far),
  );
}

/** Identical wagers are told apart by their rank. @param {(string | null)[]} cards @param {number} index */
function keyOf(cards, index) {
  const twins = cards.slice(0, index).filter((card) => card === cards[index]);
  return `${cards[index]}-${twins.length}`;
}

/** @param {Table} table @param {Scene} scene @param {string | null} fresh */
function hand(table, scene, fresh) {
  const { draft, suggested } = table;
  const cards = table.hands[table.near];
  const step = stepOf(table);
  const slots = cards.map((card, index) => {
    const face = cardFace(card, { "data-key": keyOf(cards, index) });
    if (!card) return h("span", { class: "lc-held" }, face);
    const usable = step !== "wait" && scene.legal.some((move) => move.includes(` ${card} `));
    const first = cards.indexOf(card) === index;
    const attributes = {
      class: "lc-held",
      "data-do": "pick",
      "data-index": index,
      "data-held": card,
      "data-fresh": card === fresh && cards.lastIndexOf(card) === index,
      "data-hint": first && suggested?.card === card && !draft?.action && draft?.card !== card,
      "aria-label": cardName(card),
      "aria-pressed": step === "place" && draft?.index === index,
      "aria-disabled": !usable,
    };
    return h("button", attributes, face);
  });
  const gap = step === "draw" && h("span", { class: "lc-held lc-gap" });
  const label = _("Hand of {name}", { name: scene.seats[table.near].name });
  return h("div", { class: "lc-hand", role: "group", "aria-label": label }, slots, gap);
}

/** @param {Table} table @param {Scene} scene @param {number} seat */
function player(table, scene, seat) {
  const side = seat === table.near ? "near" : "far";
  const moving = !table.finished && !scene.view.winners && scene.view.turn === seat;
  return h(
    "div",
    { class: `lc-player lc-${side}`, "data-moving": moving },
    seatPlate(seat),
    side === "far" && hiddenHand(table.hands[seat]),
    h(
      "p",
      { class: "lc-total lc-figure" },
      h("span", { class: "visually-hidden" }, _("Total"), " "),
      points(table.totals[seat]),
    ),
  );
}

/** @param {(string | null)[]} cards */
function hiddenHand(cards) {
  const names = cards.flatMap((card) => (card ? [cardName(card)] : [])).join(", ");
  const reading = names
    ? { role: "img", "aria-label": _("Holds {cards}", { cards: names }) }
    : { "aria-hidden": true };
  const faces = cards.map((card) => cardFace(card));
  return h("div", { class: "lc-fan", ...reading }, faces);
}

/** @param {Table} table @param {Scene} scene @param {number} seat @param {HTMLElement} note */
function expeditions(table, scene, seat, note) {
  const label = _("Expeditions of {name}", { name: scene.seats[seat].name });
  const side = seat === table.near ? "near" : "far";
  return h(
    "div",
    { class: `lc-expeditions lc-${side}`, role: "group", "aria-label": label },
    note,
    table.colours.map((_colour, index) => column(table, scene, seat, index)),
  );
}

/** @param {Table} table @param {Scene} scene @param {number} seat @param {number} index */
function column(table, scene, seat, index) {
  const { last, draft } = table;
  const [colour, cards] = [table.colours[index], table.columns[seat][index]];
  const score = table.scores[seat][index];
  const placing = seat === table.near && stepOf(table) === "place" && draft?.card[0] === colour;
  const target = placing && table.open.some((move) => move.action === "play");
  const marked = last?.action === "play" && last.seat === seat && last.card[0] === colour;
  const faces = cards.map((card, place) =>
    cardFace(card, {
      "--place": place,
      "data-last": marked && place === cards.length - 1,
    }),
  );
  const values = { continent: CONTINENTS[colour], cards: spoken(cards), score: points(score) };
  return h(
    "div",
    {
      class: "lc-column",
      "data-colour": colour,
      "data-seat": seat,
      "data-do": target && "play",
      "data-target": target,
      "data-hint": seat === scene.view.turn && hinted(table, "action", "play", colour),
      role: "img",
      "aria-label": _("{continent}: {cards}. Score: {score}", values),
    },
    h(
      "span",
      { class: "lc-score lc-figure", "data-sign": cards.length ? Math.sign(score) : "none" },
      points(score),
    ),
    h(
      "span",
      { class: "lc-trail", "--gaps": Math.max(cards.length - 1, 1) },
      symbol(colour),
      faces,
    ),
  );
}

/** @param {Table} table @param {Scene} scene */
function roundNumber(table, { options }) {
  const count = `${table.round}/${options.rounds}`;
  return h("p", { class: "lc-note" }, options.rounds > 1 && figure(_("Round"), count));
}

/** @param {Table} table @param {Tracker | null} tracker */
function timeLeft(table, tracker) {
  if (!tracker || table.finished) return h("p", { class: "lc-note" });
  const [turns, cards] = [tracker.turns_left, tracker.wanted.length];
  return h(
    "p",
    { class: "lc-note", "data-short": cards > turns },
    figure(_("Turns left"), turns),
    figure(_("Cards to play"), cards > turns ? `${cards} !` : cards),
  );
}

/** @param {string} label @param {string | number} value */
function figure(label, value) {
  return h("span", {}, label, " ", h("b", {}, value));
}
