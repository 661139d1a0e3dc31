// The strip above the hand: what to do next, and what each choice would lead to.

import { h } from "/static/js/dom.js";
import { _, points } from "/static/js/i18n.js";
import { roundResult } from "/static/js/kit/round-board.js";
import { CANCEL } from "/static/js/kit/step-board.js";
import { cardName } from "./cards.js";
import { inWords } from "./history.js";
import { discardOutlook, playOutlook } from "./outlook.js";
import { sum } from "./scoring.js";
import { previewOf, stepOf } from "./table.js";

/** @import { Scene, Table } from "./table.js" */
/** @typedef {{details: () => void, dismiss: () => void}} RoundActions */

/** @param {Table} table @param {Scene} scene @param {RoundActions} actions */
export function guide(table, scene, actions) {
  const busy = table.finished || (table.progress && !table.progress.source);
  return h(
    "div",
    {
      class: "lc-guide duel-guide",
      "data-notices": busy ? "busy" : "free",
      "data-figure": "guide",
    },
    table.finished ? roundOver(table, scene, actions) : content(table, scene),
  );
}

/** @param {Table} table @param {Scene} scene */
function content(table, scene) {
  const { progress, last } = table;
  const step = stepOf(table);
  if (progress && step === "place") {
    return [playChoice(table, scene, progress.card), discardChoice(table, scene, progress.card)];
  }
  if (step === "draw") {
    const undo = h("button", { class: "button", "data-choose": CANCEL }, _("Change my mind"));
    return [prompt(_("Now draw a card"), drawAdvice(table, scene)), undo];
  }
  const news = last && !progress ? inWords(last, scene) : "";
  return [prompt(step === "pick" ? _("Your turn: pick a card") : status(table, scene), news)];
}

/** @param {string} title @param {string} detail */
function prompt(title, detail) {
  return h("p", { class: "lc-prompt" }, h("strong", {}, title), " ", h("span", {}, detail));
}

/** @param {Table} table @param {Scene} scene */
function status({ progress }, { view, seats }) {
  if (view.winners) return _("The expeditions are over");
  return _("{name} to play", { name: seats[progress ? 1 - view.turn : view.turn].name });
}

/** @param {Table} table @param {Scene} scene */
function drawAdvice({ deck, open }, { view }) {
  if (deck === 1) return _("The last card of the deck ends the round.");
  if (open.length > 1) return _("From the deck, or the top of a lit pile.");
  if (open[0].source !== "deck") return _("From the lit pile.");
  const stalled = view.stall > 0 && view.legal.every((move) => move.endsWith("deck"));
  return stalled && view.piles.flat().length
    ? _("Only the deck is open now.")
    : _("From the deck.");
}

/** @param {Table} table @param {Scene} scene @param {RoundActions} actions */
function roundOver(table, scene, { details, dismiss }) {
  const title = _("Round {number} is over", { number: table.round });
  const next = _("On to round {number}", { number: table.round + 1 });
  return [
    prompt(title, `${_("The deck ran out.")} ${roundResult(table.scores.map(sum), scene)}`),
    h("button", { class: "button", onclick: details }, _("Details")),
    h("button", { class: "button primary", "data-do": "next", onclick: dismiss }, next),
  ];
}

/** @param {Table} table @param {Scene} scene @param {string} card */
function playChoice(table, scene, card) {
  const preview = previewOf(scene, "play", card);
  const colour = table.colours.indexOf(card[0]);
  if (!scene.view.legal.includes(`play ${card} draw deck`)) {
    const top = cardName(table.columns[table.near][colour].at(-1) ?? card);
    return choice(table, "play", _("Play it"), "", [_("It cannot follow {top}.", { top })]);
  }
  const change =
    preview && `${points(table.scores[table.near][colour])} → ${points(preview.score)}`;
  return choice(
    table,
    "play",
    _("Play it"),
    change ?? "",
    preview ? playOutlook(preview, scene.view.hand) : [],
  );
}

/** @param {Table} table @param {Scene} scene @param {string} card */
function discardChoice(table, scene, card) {
  const preview = previewOf(scene, "discard", card);
  const outlook = preview ? [discardOutlook(preview, card, table.deck)] : [];
  return choice(table, "discard", _("Discard it"), "", outlook);
}

/**
 * @param {Table} table @param {string} action
 * @param {string} title @param {string} change @param {string[]} facts
 */
function choice({ open, suggested, progress }, action, title, change, facts) {
  const attributes = {
    class: "lc-choice",
    "data-do": action,
    "data-choose": action,
    "data-drop": action,
    "data-hint": suggested?.action === action && suggested.card === progress?.card,
    "aria-disabled": !open.some((move) => move.action === action),
  };
  const heading = h("strong", {}, title, " ", h("b", {}, change));
  return h(
    "button",
    attributes,
    heading,
    facts.map((fact) => h("span", {}, " ", fact)),
  );
}
