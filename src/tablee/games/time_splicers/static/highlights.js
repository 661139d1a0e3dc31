// What can be done with each place and tool, and what it would set off, as attributes and labels.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { amounts, art } from "./pieces.js";
import { aimOf, at, moveTo, overflows, toolOf } from "./steps.js";
import {
  COLLAPSES,
  cardName,
  changeInWords,
  consequences,
  moveName,
  placeName,
  tokenCount,
} from "./words.js";

/** @import { GameEvent, Moment, Scene } from "./types.js" */

/** What cannot be used stays readable, and leaves the tab order. @param {boolean} usable */
export const readiness = (usable) => ({
  "data-ready": usable,
  "aria-disabled": !usable,
  tabindex: usable ? 0 : -1,
});

/** Whether a card collapses, or makes a fixed point. @param {string} card @param {GameEvent[]} events */
export function marksOf(card, events) {
  const kinds = events.filter(({ cards }) => cards?.includes(card)).map(({ kind }) => kind);
  return {
    "data-doomed": kinds.some((kind) => COLLAPSES.includes(kind)),
    "data-aligned": kinds.includes("fixed-point"),
  };
}

/** @param {Moment} moment @param {string} place @param {boolean} slot whether its card is still in hand */
export function lightPlace({ scene, view, draft, shown }, place, slot) {
  const leadsHere = (/** @type {string | null} */ move) => move?.split(" ").at(-1) === place;
  const move = moveTo(draft, place);
  const last = view.moves.slice(-2).findLast((made) => made !== "end") ?? null;
  const suggested = view === scene.view && leadsHere(scene.suggestion);
  const label = [!slot && placeName(scene, view, place), move && spoken(scene, move)];
  const attributes = {
    "data-place": place,
    "data-choose": at(place),
    "data-drop": move && at(place),
    "data-move": move,
    "data-aimed": leadsHere(shown),
    "data-suggested": suggested,
    "data-last": leadsHere(last),
    ...readiness(Boolean(move)),
    hidden: slot && !move && !suggested,
  };
  const name = label.filter(Boolean).join(". ") || cardName(place);
  return { attributes, labels: [tagOf(scene, move), aloud(name)] };
}

/** @param {Moment} moment @param {string} tool */
export function lightTool({ scene, view, draft }, tool) {
  const usable = draft.cleared().next.includes(tool);
  const move = usable ? aimOf(draft.at([tool])) : null;
  const chosen = draft.steps[0] === tool;
  const name =
    tool === "jump"
      ? `${_("Time Jump")}, ${tokenCount(view.tokens[view.seat ?? 0])}`
      : cardName(tool);
  const attributes = {
    "data-tool": tool,
    "data-choose": tool,
    "data-drag": usable && tool,
    "data-move": move,
    "data-idle": draft.moves.length > 0 && !usable,
    "data-suggested": view === scene.view && !chosen && toolOf(scene.suggestion ?? "") === tool,
    "aria-pressed": chosen,
    ...readiness(usable),
  };
  return { attributes, labels: [tagOf(scene, move), aloud(move ? spoken(scene, move) : name)] };
}

/** The name of a control whose visible parts are only pictures. @param {string} text */
const aloud = (text) => h("span", { class: "visually-hidden" }, text);

/** A move's gain, or its danger. @param {Scene} scene @param {string | null} move */
function tagOf(scene, move) {
  if (!move) return null;
  const preview = scene.previews?.moves[move];
  const gains = { crystals: preview?.crystals, tokens: Math.max(preview?.tokens ?? 0, 0) };
  const marks = overflows(scene, move) ? [art("warning")] : amounts(gains);
  return marks.length > 0 && h("span", { class: "ts-tag", "aria-hidden": true }, marks);
}

/** A move and its preview, for a screen reader. @param {Scene} scene @param {string} move */
export function spoken(scene, move) {
  const effects = consequences(scene, move).map((line) =>
    `${line.text} ${changeInWords(line)}`.trim(),
  );
  return [moveName(move), ...effects].join(". ");
}
