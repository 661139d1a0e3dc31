// Shows, on a board already drawn, what can be done and what it would set off. It changes only
// attributes and labels, so a click or a drag that is under way survives it.

import { fill, find, findAll, h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { offered, onlyMove, placeOf, toolOf } from "./choice.js";
import { amounts, art } from "./pieces.js";
import { cardName, changeInWords, consequences, moveName, placeName, tokenCount } from "./words.js";

/** @import { GameEvent, Preview, Scene, View } from "./types.js" */
/** @typedef {{scene: Scene, view: View, legal: string[], choice: import("./choice.js").Choice}} Moment */

const COLLAPSES = ["empty", "partial", "complete"];

/** @param {HTMLElement} root @param {Moment} moment */
export function light(root, moment) {
  const { scene, legal, choice } = moment;
  for (const place of findAll(".ts-layout [data-place]", root)) lightPlace(place, moment);
  for (const tool of findAll(".ts-layout [data-tool]", root)) lightTool(tool, moment);
  const [end, confirm] = [find(".ts-end", undefined, root), find(".ts-confirm", undefined, root)];
  ready(end, legal.includes("end"));
  end.toggleAttribute("data-suggested", scene.suggestion === "end");
  end.hidden = Boolean(choice.aim);
  ready(confirm, Boolean(choice.aim));
  confirm.hidden = !choice.aim;
  confirm.ariaLabel = choice.aim && `${_("Confirm")}. ${spoken(scene, choice.aim)}`;
  const shown = choice.glance ?? choice.aim;
  markEvents(root, (shown && scene.previews?.moves[shown]?.events) || []);
}

/** Mark the cards that collapse, and those that make a fixed point. @param {HTMLElement} root @param {GameEvent[]} events */
export function markEvents(root, events) {
  for (const cell of findAll(".ts-cell", root)) {
    const kinds = events
      .filter((event) => event.cards?.includes(cell.dataset.place ?? ""))
      .map((event) => event.kind);
    cell.toggleAttribute(
      "data-doomed",
      kinds.some((kind) => COLLAPSES.includes(kind)),
    );
    cell.toggleAttribute("data-aligned", kinds.includes("fixed-point"));
  }
}

/** @param {Preview | undefined} preview */
export const overflows = (preview) => preview?.events.some(({ kind }) => kind === "overflow");

/** @param {HTMLElement} element @param {Moment} moment */
function lightPlace(element, { scene, view, legal, choice }) {
  const place = element.dataset.place ?? "";
  /** @param {string | null} move */
  const leadsHere = (move) => move !== null && placeOf(move, view) === place;
  const move = [choice.aim, ...offered(legal, choice.tool)].find(leadsHere);
  const suggested = view === scene.view && leadsHere(scene.suggestion);
  offer(element, scene, move ?? null);
  ready(element, Boolean(move));
  element.toggleAttribute("data-aimed", [choice.aim, choice.glance].some(leadsHere));
  element.toggleAttribute("data-suggested", suggested);
  element.toggleAttribute(
    "data-last",
    view.moves
      .slice(-2)
      .findLast((m) => m !== "end")
      ?.split(" ")[1] === place,
  );
  if ("slot" in element.dataset) element.hidden = !move && !suggested;
  const isCap = place.startsWith("end-");
  if (isCap) element.inert = !move;
  const name = isCap || "slot" in element.dataset ? "" : placeName(scene, view, place);
  label(element, [name, move && spoken(scene, move)].filter(Boolean).join(". "));
}

/** @param {HTMLElement} element @param {Moment} moment */
function lightTool(element, { scene, view, legal, choice }) {
  const tool = element.dataset.tool ?? "";
  const move = onlyMove(legal, tool);
  const usable = offered(legal, tool).length > 0;
  offer(element, scene, move);
  ready(element, usable);
  element.toggleAttribute("data-idle", legal.length > 0 && !usable);
  element.ariaPressed = String(choice.tool === tool);
  const suggested = view === scene.view && toolOf(scene.suggestion ?? "") === tool;
  element.toggleAttribute("data-suggested", suggested && choice.tool !== tool);
  if (tool === "jump")
    label(element, `${_("Time Jump")}, ${tokenCount(view.tokens[view.seat ?? 0])}`);
  else label(element, move ? spoken(scene, move) : cardName(tool));
}

/** Name a control whose visible parts are only pictures. @param {HTMLElement} element @param {string} text */
function label(element, text) {
  const hidden =
    element.querySelector(".visually-hidden") ??
    element.appendChild(h("span", { class: "visually-hidden" }));
  hidden.textContent = text;
}

/** Tie a move to an element, with a tag for its outcome. @param {HTMLElement} element @param {Scene} scene @param {string | null} move */
function offer(element, scene, move) {
  if (move) element.dataset.move = move;
  else delete element.dataset.move;
  const preview = move ? scene.previews?.moves[move] : undefined;
  const gains = { crystals: preview?.crystals, tokens: Math.max(preview?.tokens ?? 0, 0) };
  const marks = overflows(preview) ? [art("warning")] : amounts(gains);
  const tag =
    element.querySelector(".ts-tag") ??
    element.appendChild(h("span", { class: "ts-tag", "aria-hidden": true }));
  if (marks.length || tag.firstChild) fill(tag, marks);
}

/** What cannot be used stays readable, and leaves the tab order. @param {HTMLElement} element @param {boolean} usable */
function ready(element, usable) {
  element.ariaDisabled = String(!usable);
  element.tabIndex = usable ? 0 : -1;
  element.toggleAttribute("data-ready", usable);
}

/** A move and its preview, for a screen reader. @param {Scene} scene @param {string} move */
function spoken(scene, move) {
  const preview = scene.previews?.moves[move];
  const lines = preview ? consequences(move, preview) : [];
  const effects = lines.map((line) => `${line.text} ${changeInWords(line)}`.trim());
  return [moveName(move), ...effects].join(". ");
}
