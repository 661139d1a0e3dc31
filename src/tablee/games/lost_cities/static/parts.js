// The parts of the board, in reading order.

import { seatPlate } from "/static/js/board.js";
import { h } from "/static/js/dom.js";
import { _, points } from "/static/js/i18n.js";
import { CONFIRM } from "/static/js/kit/step-board.js";
import { CONTINENTS, cardFace, cardName, spoken, symbol } from "./cards.js";
import { guide } from "./guide.js";
import { camp } from "./piles.js";
import { keysOf } from "./steps.js";
import { hinted, stepOf } from "./table.js";

/** @import { Scene, Table, Tracker } from "./table.js" */
/** @typedef {{fresh: string | null, tracker: Tracker | null} & import("./guide.js").RoundActions} Notes */

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
export function layout(table, scene, notes) {
  const [near, far] = [table.near, 1 - table.near];
  return h(
    "div",
    {
      class: "lc-table duel",
      "data-step": stepOf(table),
      "data-ply": table.ply,
      "data-finished": table.finished,
      "data-lanes": table.colours.length,
    },
    hand(table, scene, notes.fresh),
    guide(table, scene, notes),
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

/** @param {Table} table @param {Scene} scene @param {string | null} fresh */
function hand(table, scene, fresh) {
  const { progress, suggested } = table;
  const cards = table.hands[table.near];
  const step = stepOf(table);
  const slots = keysOf(cards).map((key, index) => {
    const card = cards[index];
    const face = cardFace(card, { "data-key": key });
    if (!card) return h("span", { class: "lc-held" }, face);
    const usable = step !== "wait" && scene.legal.some((move) => move.includes(` ${card} `));
    const hinted = suggested?.card === card && cards.indexOf(card) === index;
    const attributes = {
      class: "lc-held",
      "data-choose": key,
      "data-drag": usable && key,
      "data-held": card,
      "data-fresh": card === fresh && cards.lastIndexOf(card) === index,
      "data-hint": hinted && !progress?.action && progress?.card !== card,
      "aria-label": cardName(card),
      "aria-keyshortcuts": index + 1,
      "aria-pressed": step === "place" && progress?.key === key,
      "aria-disabled": !usable,
    };
    return h("button", attributes, face);
  });
  const gap = step === "draw" && h("span", { class: "lc-gap lc-held" });
  const attributes = {
    class: "lc-hand duel-hand",
    role: "group",
    "aria-label": _("Hand of {name}", { name: scene.seats[table.near].name }),
    "data-figure": "hand",
    "data-drop": step === "draw" && CONFIRM,
  };
  return h("div", attributes, slots, gap);
}

/** @param {Table} table @param {Scene} scene @param {number} seat */
function player(table, scene, seat) {
  const side = seat === table.near ? "near" : "far";
  const moving = !table.finished && !scene.view.winners && scene.view.turn === seat;
  return h(
    "div",
    { class: `lc-player duel-player lc-${side}`, "data-moving": moving },
    seatPlate(seat),
    side === "far" && hiddenHand(table.hands[seat]),
    h(
      "p",
      { class: "lc-total lc-figure", "data-figure": "total" },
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
  return h("div", { class: "lc-fan", "data-figure": "fan", ...reading }, faces);
}

/** @param {Table} table @param {Scene} scene @param {number} seat @param {HTMLElement} note */
function expeditions(table, scene, seat, note) {
  const label = _("Expeditions of {name}", { name: scene.seats[seat].name });
  const side = seat === table.near ? "near" : "far";
  const drop = side === "near" && (stepOf(table) === "draw" ? CONFIRM : "play");
  return h(
    "div",
    {
      class: `lc-expeditions lc-${side}`,
      role: "group",
      "aria-label": label,
      "data-drop": drop,
      "data-figure": side,
    },
    note,
    table.colours.map((_colour, index) => column(table, scene, seat, index)),
  );
}

/** @param {Table} table @param {Scene} scene @param {number} seat @param {number} index */
function column(table, scene, seat, index) {
  const { last, progress } = table;
  const [colour, cards] = [table.colours[index], table.columns[seat][index]];
  const score = table.scores[seat][index];
  const placing = seat === table.near && stepOf(table) === "place" && progress?.card[0] === colour;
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
      "data-choose": target && "play",
      "data-key": `${seat}${colour}`,
      "data-part": `${seat}${colour}`,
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
  const [turns, cards] = [tracker.turns_left, tracker.to_play.length];
  return h(
    "p",
    { class: "lc-note", "data-figure": "turns", "data-short": cards >= turns },
    figure(_("Turns left"), turns),
    figure(_("Cards to play"), cards),
  );
}

/** @param {string} label @param {string | number} value */
function figure(label, value) {
  return h("span", {}, label, " ", h("b", {}, value));
}
