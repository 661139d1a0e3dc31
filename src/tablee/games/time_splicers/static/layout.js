// The whole board for one position, in reading order. lights.js then shows what can be done on it.

import { seatPlate } from "/static/js/board.js";
import { openDialog } from "/static/js/dialogs.js";
import { findAll, h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { art, chip, face, huddle, isNumbered, meeple, seatsAt } from "./pieces.js";
import { sky } from "./sky.js";
import { cardCount, cardName, crystalCount, names, timelineName, tokenCount } from "./words.js";

/** @import { Scene, View } from "./types.js" */

/** @param {Scene} scene @param {View} view */
export function layout(scene, view) {
  const players = view.scores.map((score, seat) => player(scene, view, seat));
  const label = _("Players");
  return h(
    "div",
    { class: "ts-layout", "data-open": Boolean(scene.hands) },
    h("ol", { class: "ts-players", "aria-label": label }, players),
    timelines(scene, view),
    portal(view),
    piles(view),
    scene.hands ? openHands(scene, scene.hands) : hand(view),
    view.seat !== null && !scene.hands && jump(view.tokens[view.seat]),
    h("div", { class: "ts-prompt" }),
    h(
      "div",
      { class: "ts-actions" },
      h("button", { class: "ts-confirm", hidden: true }, _("Confirm")),
      h("button", { class: "ts-end" }, _("End turn")),
    ),
  );
}

/** @param {Scene} scene @param {View} view @param {number} seat */
function player(scene, view, seat) {
  const [score, goal] = [view.scores[seat], Number(scene.options.goal)];
  const gems = Array.from({ length: goal }, (unused, index) =>
    h("i", { "data-won": index < score }),
  );
  return h(
    "li",
    {
      class: "ts-player",
      "data-meeple": seat,
      "data-winner": view.winners?.includes(seat),
      "aria-current": !view.winners && seat === view.turn,
    },
    h(
      "div",
      { class: "ts-who" },
      meeple(seat, { "data-mine": seat === view.seat }),
      seatPlate(seat),
    ),
    h(
      "div",
      { class: "ts-stats" },
      stat("crystal", score, crystalCount(score), h("small", {}, `/${goal}`)),
      stat("token", view.tokens[seat], tokenCount(view.tokens[seat])),
      stat("cards", view.hand_sizes[seat], cardCount(view.hand_sizes[seat])),
    ),
    h("div", { class: "ts-progress" }, gems),
  );
}

/** @param {string} picture @param {number} value @param {string} label @param {Element} [suffix] */
function stat(picture, value, label, suffix) {
  const named = { class: `ts-stat ts-stat-${picture}`, role: "img", "aria-label": label };
  return h("span", { ...named, title: label }, art(picture), value, suffix);
}

/** @param {Scene} scene @param {View} view */
function timelines(scene, view) {
  const grid = sky(view, "button");
  for (const lane of findAll(".ts-lane", grid)) {
    const colour = lane.dataset.suit ?? "";
    const { cards = [], freezes = [] } = view.timelines.find((t) => t.colour === colour) ?? {};
    const facts = [timelineName(colour), cardCount(cards.length)];
    if (freezes.length) facts.push(_("frozen by {names}", { names: names(scene, freezes) }));
    lane.role = "group";
    lane.ariaLabel = facts.join(", ");
  }
  const adrift = seatsAt(view, "displaced");
  if (adrift.length) {
    const label = _("Displaced: {names}.", { names: names(scene, adrift) });
    // They float where their timeline was.
    const fallen = view.events.findLast((event) => event.to === "displaced")?.cards?.[0][0];
    const cloud = h("div", { class: "ts-adrift", role: "img", "aria-label": label });
    cloud.append(huddle(view, "displaced"));
    (grid.querySelector(`.ts-lane[data-suit="${fallen}"]`) ?? grid).append(cloud);
  }
  return grid;
}

/** @param {View} view */
function portal(view) {
  return h(
    "button",
    { class: "ts-portal", "data-place": "portal" },
    h("span", { class: "ts-whirl" }, art("portal")),
    h("span", { class: "ts-caption", "aria-hidden": true }, _("Portal")),
    huddle(view, "portal"),
  );
}

/** @param {View} view */
function piles({ deck_size, discards }) {
  /** @param {string} name @param {number} count */
  const pile = (name, count) => [
    h("span", { class: "ts-back" }, art("hourglass"), h("b", {}, count)),
    h("span", { class: "ts-caption" }, name),
  ];
  const open = () =>
    openDialog(
      _("Discards"),
      discards.length
        ? h("p", { class: "ts-chips" }, chips(discards))
        : h("p", { class: "muted" }, _("Nothing is in the discard pile.")),
    );
  return h(
    "div",
    { class: "ts-piles" },
    h("div", { class: "ts-deck" }, pile(_("Deck"), deck_size)),
    h("button", { class: "ts-discards", onclick: open }, pile(_("Discards"), discards.length)),
  );
}

/** @param {View} view */
function hand({ hand: cards, seat }) {
  const buttons = cards.map((card, index) => {
    const key = isNumbered(card) ? card : `${card}-${index - cards.indexOf(card)}`;
    return h("button", { class: "ts-held", "data-tool": card, "data-key": key }, face(card));
  });
  const named = seat === null ? {} : { role: "group", "aria-label": _("Your hand") };
  return h("div", { class: "ts-hand", ...named }, buttons);
}

/** @param {Scene} scene @param {string[][]} hands */
function openHands(scene, hands) {
  const rows = hands.map((cards, seat) =>
    h("div", { role: "group", "aria-label": scene.seats[seat].name }, meeple(seat), chips(cards)),
  );
  return h("div", { class: "ts-hands" }, rows);
}

/** @param {number} tokens */
function jump(tokens) {
  return h(
    "button",
    { class: "ts-jump", "data-tool": "jump" },
    h("span", { class: "ts-coin", "aria-hidden": true }, art("token"), h("b", {}, tokens)),
    h("span", { class: "ts-caption", "aria-hidden": true }, _("Time Jump")),
  );
}

/** @param {string[]} cards */
const chips = (cards) => cards.map((card) => chip(card, cardName(card)));
