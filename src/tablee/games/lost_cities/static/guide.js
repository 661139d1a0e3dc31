// The strip above the hand: what to do next, and what each choice would lead to.

import { h } from "/static/js/dom.js";
import { _, ngettext, points, signed } from "/static/js/i18n.js";
import { cardName, numberOf } from "./cards.js";
import { inWords, roundResult } from "./history.js";
import { previewOf, stepOf } from "./table.js";

/** @import { Preview, Scene, Table } from "./table.js" */

/** @param {Table} table @param {Scene} scene */
export function guide(table, scene) {
  return h("div", { class: "lc-guide" }, ...content(table, scene));
}

/** @param {Table} table @param {Scene} scene */
function content(table, scene) {
  if (table.finished) return roundOver(table, scene);
  const { draft, last } = table;
  const step = stepOf(table);
  if (draft && step === "place") {
    return [playChoice(table, scene, draft.card), discardChoice(table, scene, draft.card)];
  }
  if (step === "draw") {
    const undo = h("button", { class: "button", "data-do": "undo" }, _("Change my mind"));
    return [prompt(_("Now draw a card"), drawAdvice(table, scene)), undo];
  }
  const news = last && !draft ? inWords(last, scene) : "";
  return [prompt(step === "pick" ? _("Your turn: pick a card") : status(table, scene), news)];
}

/** @param {string} title @param {string} detail */
function prompt(title, detail) {
  return h("p", { class: "lc-prompt" }, h("strong", {}, title), " ", h("span", {}, detail));
}

/** @param {Table} table @param {Scene} scene */
function status({ draft }, { view, seats }) {
  if (view.winners) return _("The expeditions are over");
  return _("{name} to play", { name: seats[draft ? 1 - view.turn : view.turn].name });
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

/** @param {Table} table @param {Scene} scene */
function roundOver(table, scene) {
  const title = _("Round {number} is over", { number: table.round });
  const next = _("On to round {number}", { number: table.round + 1 });
  return [
    prompt(title, roundResult(table.scores, scene)),
    h("button", { class: "button", "data-do": "details" }, _("Details")),
    h("button", { class: "button primary", "data-do": "next" }, next),
  ];
}

/** @param {Table} table @param {Scene} scene @param {string} card */
function playChoice(table, scene, card) {
  const preview = previewOf(scene, "play", card);
  const colour = table.colours.indexOf(card[0]);
  if (!scene.view.legal.includes(`play ${card} draw deck`)) {
    const top = cardName(table.columns[table.near][colour].at(-1) ?? card);
    return choice(table, "play", _("Play it"), "", _("It cannot follow {top}.", { top }));
  }
  const change =
    preview && `${points(table.scores[table.near][colour])} → ${points(preview.score)}`;
  return choice(table, "play", _("Play it"), change ?? "", preview ? playFacts(preview) : "");
}

/** @param {Preview} preview */
function playFacts({ locks_out, to_break_even, to_bonus }) {
  const locked = locks_out.length
    ? _("Locks out {cards}", { cards: inBrief(locks_out) })
    : _("Locks out nothing");
  const even = to_break_even ? _("{n} to break even", { n: to_break_even }) : _("cost repaid");
  const bonus = to_bonus
    ? ngettext("bonus in {n} card", "bonus in {n} cards", to_bonus)
    : to_bonus === 0
      ? _("bonus earned")
      : _("bonus out of reach");
  return [locked, even, bonus].join(" · ");
}

/** "wagers, 1–4, 7". @param {string[]} cards in rising order */
function inBrief(cards) {
  const numbers = cards.map(numberOf).filter(Boolean);
  const firsts = numbers.filter((number) => !numbers.includes(number - 1));
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  const runs = firsts.map((first, run) => (first < lasts[run] ? `${first}–${lasts[run]}` : first));
  return [...(numbers.length < cards.length ? [_("wagers")] : []), ...runs].join(", ");
}

/** @param {Table} table @param {Scene} scene @param {string} card */
function discardChoice(table, scene, card) {
  const preview = previewOf(scene, "discard", card);
  return choice(table, "discard", _("Discard it"), "", preview ? discardFacts(preview) : "");
}

/** @param {Preview} preview */
function discardFacts({ opponent_change, opponent_started }) {
  if (opponent_change === null) return _("Safe: your opponent cannot play it");
  const change = signed(opponent_change);
  return opponent_started
    ? _("Worth {change} to your opponent", { change })
    : _("Your opponent could open at {change}", { change });
}

/**
 * @param {Table} table @param {string} action
 * @param {string} title @param {string} change @param {string} facts
 */
function choice({ open, suggested, draft }, action, title, change, facts) {
  const attributes = {
    class: "lc-choice",
    "data-do": action,
    "data-hint": suggested?.action === action && suggested.card === draft?.card,
    "aria-disabled": !open.some((move) => move.action === action),
  };
  const heading = h("strong", {}, title, " ", h("b", {}, change));
  return h("button", attributes, heading, " ", h("span", {}, facts));
}
