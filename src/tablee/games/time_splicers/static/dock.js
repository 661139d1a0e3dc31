// What lies under the timelines: the hand, the Portal, Time Jumps, the piles and End turn.

import { openDialog } from "/static/js/dialogs.js";
import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { CANCEL } from "/static/js/kit/step-board.js";
import { lightPlace, lightTool, readiness } from "./highlights.js";
import { art, chip, face, huddle, isNumbered, meeple } from "./pieces.js";
import { cardName } from "./words.js";

/** @import { Moment, Scene, View } from "./types.js" */

/** @param {Moment} moment */
export function dock(moment) {
  const { scene, view } = moment;
  const playing = view.seat !== null && !scene.hands;
  return [
    scene.hands ? openHands(scene, scene.hands) : hand(moment),
    h(
      "div",
      { class: "ts-actions" },
      portal(moment),
      playing && jump(moment),
      piles(view),
      playing && (moment.draft.steps.length ? cancel() : endTurn(moment)),
    ),
  ];
}

/** @param {Moment} moment */
function hand(moment) {
  const { hand: cards, seat } = moment.view;
  const buttons = cards.map((card, index) => {
    const key = isNumbered(card) ? card : `${card}-${index - cards.indexOf(card)}`;
    const { attributes, labels } = lightTool(moment, card);
    const own = { class: "ts-held", "data-key": key, "aria-keyshortcuts": index + 1 };
    // Of two vortices, one is taken up.
    const twin = index > cards.indexOf(card) && { "aria-pressed": false, "data-suggested": false };
    return h("button", { ...own, ...attributes, ...twin }, face(card), labels);
  });
  const named = seat === null ? {} : { role: "group", "aria-label": _("Your hand") };
  return h("div", { class: "ts-hand", "data-figure": "hand", ...named }, buttons);
}

/** @param {Scene} scene @param {string[][]} hands */
function openHands(scene, hands) {
  const rows = hands.map((cards, seat) =>
    h("div", { role: "group", "aria-label": scene.seats[seat].name }, meeple(seat), chips(cards)),
  );
  return h("div", { class: "ts-hands" }, rows);
}

/** @param {Moment} moment */
function portal(moment) {
  const { attributes, labels } = lightPlace(moment, "portal", false);
  return h(
    "button",
    { class: "ts-portal", "aria-keyshortcuts": "P", ...attributes },
    h("span", { class: "ts-whirl" }, art("portal")),
    h("span", { class: "ts-caption", "aria-hidden": true }, _("Portal")),
    huddle(moment.view, "portal"),
    labels,
  );
}

/** @param {Moment} moment */
function jump(moment) {
  const { tokens, seat } = moment.view;
  const { attributes, labels } = lightTool(moment, "jump");
  return h(
    "button",
    { class: "ts-jump", "aria-keyshortcuts": "J", ...attributes },
    h(
      "span",
      { class: "ts-coin", "aria-hidden": true },
      art("token"),
      h("b", {}, tokens[seat ?? 0]),
    ),
    h("span", { class: "ts-caption", "aria-hidden": true }, _("Time Jump")),
    labels,
  );
}

/** @param {View} view */
function piles({ deck_size, discards }) {
  const open = () =>
    openDialog(
      _("Discards"),
      discards.length
        ? h("p", { class: "ts-chips" }, chips(discards))
        : h("p", { class: "muted" }, _("Nothing is in the discard pile.")),
    );
  /** @param {string} name @param {number} count */
  const pile = (name, count) => h("span", {}, name, " ", h("b", {}, count));
  return h(
    "button",
    { class: "ts-piles", "data-figure": "piles", onclick: open },
    pile(_("Deck"), deck_size),
    " ",
    pile(_("Discards"), discards.length),
  );
}

/** @param {Moment} moment */
function endTurn({ scene, draft, nudge }) {
  const attributes = {
    class: "ts-end",
    "data-choose": "end",
    "aria-keyshortcuts": "E",
    "data-nudge": nudge,
    "data-suggested": scene.suggestion === "end",
    ...readiness(draft.cleared().moves.includes("end")),
  };
  return h("button", attributes, _("End turn"));
}

/** It takes the place of End turn, so that the preview keeps its room. */
function cancel() {
  return h("button", { class: "ts-cancel", "data-choose": CANCEL }, _("Cancel"));
}

/** @param {string[]} cards */
const chips = (cards) => cards.map((card) => chip(card, cardName(card)));
