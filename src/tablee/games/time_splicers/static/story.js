// What the others did since this player's last turn: at a glance, in words, and played again.

import { openDialog } from "/static/js/dialogs.js";
import { h, icon } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { amounts, art, chip, meeple } from "./pieces.js";
import { cardName, log, moversOf } from "./words.js";

/** @import { Moment, Scene, View } from "./types.js" */
/** @typedef {{seat: number, first: number, moves: string[], crystals: number}} Turn */

/** The latest turn of each other player, back to this seat's own. @param {View} view @returns {Turn[]} */
function latestTurns(view) {
  const movers = moversOf(view);
  /** @type {Turn[]} */
  const turns = [];
  let ply = view.moves.length - 1;
  // The strip keeps its story while this player acts on it.
  while (movers[ply] === view.seat && view.turn === view.seat) ply--;
  for (; ply >= 0 && movers[ply] !== view.seat; ply--) {
    const seat = movers[ply];
    if (turns[0]?.seat !== seat) {
      if (turns.length === view.scores.length - 1) break;
      turns.unshift({ seat, first: ply, moves: [], crystals: 0 });
    }
    turns[0].first = ply;
    turns[0].moves.unshift(view.moves[ply]);
    for (const event of view.events)
      if (event.ply === ply) turns[0].crystals += event.crystals ?? 0;
  }
  return turns;
}

/** A turn's main action, under which stands its gain or else its verb. @param {Turn} turn */
function glimpse({ seat, moves, crystals }) {
  /** @type {Record<string, string>} */
  const verbs = {
    play: _("played"),
    move: _("moved"),
    vortex: _("Vortex"),
    portal: _("Portal"),
    jump: _("jumped"),
    freeze: _("Freeze"),
  };
  const main = moves.find((move) => !/^(jump|freeze|land|end)/.test(move)) ?? moves[0];
  const [verb, card] = main.split(" ");
  return h(
    "span",
    { class: "ts-glimpse", "aria-hidden": true, "data-scored": crystals > 0 },
    h("span", {}, meeple(seat), card ? chip(card, cardName(card)) : art(verb)),
    h("small", {}, crystals ? amounts({ crystals }) : verbs[verb]),
  );
}

/** @param {Moment} moment */
export function storyStrip({ view, recap }) {
  const turns = latestTurns(view);
  const attributes = { class: "ts-story", "data-figure": "story" };
  if (!turns.length) return h("p", attributes, _("What the others do will show here."));
  return h(
    "button",
    {
      ...attributes,
      "aria-keyshortcuts": "R",
      onclick: recap,
    },
    turns.map(glimpse),
    h("span", { class: "ts-recap" }, icon("play"), h("small", {}, _("Recap"))),
  );
}

/** @param {Scene} scene @param {(ply: number) => void} rewind */
export function openRecap(scene, rewind) {
  const { view } = scene;
  const first = latestTurns(view)[0]?.first ?? view.moves.length;
  const lines = log(scene, view.events)
    .filter(({ ply }) => ply >= first)
    .map(({ seat, text }) => h("li", {}, meeple(seat), text));
  const replay = {
    class: "button primary",
    "data-closes": true,
    autofocus: true,
    onclick: () => rewind(first),
  };
  openDialog(
    _("Recap of the latest turns"),
    scene.live && h("button", replay, icon("play"), _("Watch them again")),
    h("ol", { class: "ts-turns plain-list" }, lines),
  );
}
