// The strip above the hand: what to do next, what a move would lead to, and why a stone was claimed.

import { h, icon } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { CANCEL, CONFIRM } from "/static/js/kit/step-board.js";
import { KINDS, cardName, emblem } from "./cards.js";
import { claimTold, previewAt, readMove, stepOf } from "./table.js";
import { claimInBrief, claimsToCome, moveInWords, previewInWords } from "./words.js";

/** @import { Child } from "/static/js/dom.js" */
/** @import { Scene, Table } from "./table.js" */

/**
 * @typedef {object} Notes
 * @property {number | null} glance The stone pointed at.
 * @property {number} page Which of several claims to explain.
 * @property {() => void} turnPage
 * @property {() => void} dismiss Goes on from a finished round.
 */

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
export function guide(table, scene, notes) {
  const busy = table.finished || table.draft.steps.length;
  return h(
    "div",
    {
      class: "st-guide duel-guide",
      "data-notices": busy ? "busy" : "free",
      "data-figure": "guide",
    },
    table.finished ? roundOver(table, scene, notes) : content(table, scene, notes),
  );
}

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
function content(table, scene, notes) {
  const { glance } = notes;
  const { steps, move } = table.draft;
  switch (stepOf(table)) {
    case "pass":
      return [
        prompt(_("Nowhere to play: you pass"), [claimsToCome(scene)]),
        button(_("Pass"), "pass"),
      ];
    case "pick":
      return news(_("Your turn: pick a card"), table, scene, notes);
    case "confirm":
      return [outlook(table, scene, readMove(move ?? "").stone), button(_("Play"), CONFIRM)];
    case "place": {
      if (glance !== null && previewAt(table, scene, glance))
        return [outlook(table, scene, glance)];
      const title = _("Pick a stone for {card}", { card: cardName(steps[0]) });
      return [prompt(title, [legend(table, scene)]), button(_("Cancel"), CANCEL)];
    }
    default:
      return news(status(table, scene), table, scene, notes);
  }
}

/** @param {Child} title @param {Child[]} lines */
function prompt(title, lines) {
  return h(
    "p",
    { class: "st-prompt" },
    title && h("strong", {}, title),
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

/**
 * A title, then what has happened since the player's last move. There is room for one claim, and for
 * a stone that is about to be claimed only in the title's place.
 * @param {string} title @param {Table} table @param {Scene} scene @param {Notes} notes
 */
function news(title, table, scene, notes) {
  const { last, sent } = table;
  const claim = claimTold(table, notes.page);
  const coming = sent ? null : claimsToCome(scene);
  if (!claim) return [prompt(title, [coming ?? (last && !sent ? moveInWords(last, scene) : "")])];
  const told = claimInBrief(claim, scene.seat, true);
  return [
    coming ? prompt(null, [h("b", {}, coming), told]) : prompt(title, [told]),
    pager(table, notes),
  ];
}

/** @param {Table} table @param {Notes} notes */
function pager({ news: { length } }, { page, turnPage }) {
  if (length < 2) return null;
  return h(
    "button",
    { class: "st-pager button", onclick: turnPage },
    h("span", { class: "visually-hidden" }, _("Explain the next stone"), " "),
    `${(page % length) + 1}/${length}`,
    icon("next"),
  );
}

/** What the emblems in sight at the stones stand for. @param {Table} table @param {Scene} scene */
function legend(table, scene) {
  const inSight = table.sides[table.near].map(
    (_cards, stone) => previewAt(table, scene, stone)?.prospect.best[0],
  );
  const kinds = KINDS.flatMap((name, kind) =>
    inSight.includes(kind) ? h("span", { class: "st-legend" }, emblem(kind), " ", name) : [],
  );
  return kinds.length ? [_("At best:"), ...kinds.reverse().flatMap((kind) => [" ", kind])] : null;
}

/** @param {Table} table @param {Scene} scene @param {Notes} notes */
function roundOver(table, scene, notes) {
  const claim = claimTold(table, notes.page);
  const { winner } = scene.view.past_rounds[table.round - 1];
  const values = { name: scene.seats[winner].name, number: table.round };
  const next = _("On to round {number}", { number: table.round + 1 });
  const held = table.claims.filter(({ seat }) => seat === winner).length;
  const why =
    2 * held > table.sides[winner].length
      ? _("{n} of the nine stones.", { n: held })
      : _("Three neighbouring stones.");
  return [
    prompt(_("{name} wins round {number}", values), [
      why,
      claim && claimInBrief(claim, scene.seat, true),
    ]),
    h(
      "div",
      { class: "st-buttons" },
      pager(table, notes),
      h("button", { class: "button primary", "data-do": "next", onclick: notes.dismiss }, next),
    ),
  ];
}
