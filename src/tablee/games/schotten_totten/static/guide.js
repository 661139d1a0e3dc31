// The strip above the hand: what to do next, what a move would lead to, and why a stone was claimed.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { CANCEL, CONFIRM } from "/static/js/kit/step-board.js";
import { cardName, emblem } from "./cards.js";
import { previewAt, readMove, stepOf } from "./table.js";
import { claimInBrief, claimsToCome, moveInWords, previewInWords } from "./words.js";

/** @import { Child } from "/static/js/dom.js" */
/** @import { Scene, Table } from "./table.js" */
/** @typedef {{glance: number | null, dismiss: () => void}} Notes `glance` is the stone pointed at. */

const PROOF_CARDS_SHOWN = 4;

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
export function guide(table, scene, notes) {
  const busy = table.finished || table.draft.steps.length;
  return h(
    "div",
    { class: "st-guide", "data-notices": busy ? "busy" : "free", "data-figure": "guide" },
    table.finished ? roundOver(table, scene, notes) : content(table, scene, notes),
  );
}

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
function content(table, scene, { glance }) {
  const { steps, move } = table.draft;
  switch (stepOf(table)) {
    case "pass":
      return [
        prompt(_("Nowhere to play: you pass"), news(table, scene)),
        button(_("Pass"), "pass"),
      ];
    case "pick":
      return [prompt(_("Your turn: pick a card"), news(table, scene))];
    case "confirm":
      return [outlook(table, scene, readMove(move ?? "").stone), button(_("Play"), CONFIRM)];
    case "place": {
      if (glance !== null && previewAt(table, scene, glance))
        return [outlook(table, scene, glance)];
      const advice = scene.previews
        ? _("Each emblem shows the best that a side could become.")
        : "";
      const title = _("Pick a stone for {card}", { card: cardName(steps[0]) });
      return [prompt(title, [advice]), button(_("Cancel"), CANCEL)];
    }
    default:
      return [prompt(status(table, scene), news(table, scene))];
  }
}

/** It scrolls, for the rare move that settles several stones. @param {Child} title @param {Child[]} lines */
function prompt(title, lines) {
  return h(
    "p",
    { class: "st-prompt", tabindex: lines.length > 1 ? 0 : null },
    h("strong", {}, title),
    lines.map((line) => h("span", {}, " ", line)),
  );
}

/** @param {string} label @param {string} step */
function button(label, step) {
  return h(
    "button",
    { class: step === CANCEL ? "button" : "button primary", "data-choose": step },
    label,
  );
}

/** @param {Table} table @param {Scene} scene @param {number} stone */
function outlook(table, scene, stone) {
  const preview = previewAt(table, scene, stone);
  const title = [
    _("Stone {stone}", { stone: stone + 1 }),
    preview && emblem(preview.prospect.best[0]),
  ];
  return prompt(title, [preview ? previewInWords(preview, scene) : ""]);
}

/** @param {Table} table @param {Scene} scene */
function status({ sent }, { view, seats }) {
  if (view.winners) return _("The quarrel is settled");
  return _("{name} to play", { name: seats[sent ? 1 - view.turn : view.turn].name });
}

/** Proofs come first, since nothing else explains them. @param {Table} table @param {Scene} scene */
function news({ news: claims, last, sent, finished }, scene) {
  const ordered = claims.toSorted((a, b) => Number(b.is_early) - Number(a.is_early));
  /** @type {Child[]} */
  const told = ordered.map((claim) => claimInBrief(claim, PROOF_CARDS_SHOWN, scene.seat));
  if (!sent && !finished) told.push(...claimsToCome(scene));
  return told.length || !last || sent ? told : [moveInWords(last, scene)];
}

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
function roundOver(table, scene, { dismiss }) {
  const { winner } = scene.view.past_rounds[table.round - 1];
  const values = { name: scene.seats[winner].name, number: table.round };
  const next = _("On to round {number}", { number: table.round + 1 });
  const held = table.claims.filter(({ seat }) => seat === winner).length;
  const why =
    2 * held > table.sides[winner].length
      ? _("{n} of the nine stones.", { n: held })
      : _("Three neighbouring stones.");
  return [
    prompt(_("{name} wins round {number}", values), [why, ...news(table, scene)]),
    h("button", { class: "button primary", "data-do": "next", onclick: dismiss }, next),
  ];
}
