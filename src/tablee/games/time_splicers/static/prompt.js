// The line that says what to do next, or what the move in hand would set off.

import { h } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { amounts, art } from "./pieces.js";
import { consequences, log, moveName, names } from "./words.js";

/** @import { Moment } from "./lights.js" */

/** @param {Moment} moment */
export function prompt(moment) {
  const [title, detail] = wording(moment);
  return h("p", {}, h("strong", {}, title), " ", h("span", { class: "ts-detail" }, detail));
}

/** Why a tool cannot be used now. @param {Moment} moment @param {string} tool */
export function whyNot({ view, legal }, tool) {
  if (view.meeples.includes("displaced")) return _("First choose where the meeples land.");
  if (view.meeples[view.turn] === "portal") return _("First leave the Portal.");
  if (legal.length < view.legal.length) return _("Follow the guide for now.");
  if (tool === "jump") return _("You have no Time Jump token left.");
  if (tool === "freeze") return _("You have a freeze here already, or no free marker.");
  if (view.acted) return _("You have taken your main action.");
  if (tool === "vortex") return _("There is no other card to go to.");
  return tool[0] === view.meeples[view.turn][0]
    ? _("It would not fall right beside you. Play it from the Portal.")
    : _("It needs your number and a free colour. Or play it from the Portal.");
}

/** @param {Moment} moment @returns {[string, import("/static/js/dom.js").Child]} */
function wording(moment) {
  const { scene, view, legal, choice } = moment;
  const move = choice.glance ?? choice.aim;
  if (choice.note) return [_("Not now"), choice.note];
  if (move) return [moveName(move), outcome(moment, move)];
  if (!legal.length) return watching(moment);
  if (choice.tool === "jump") return [_("Time Jump"), _("Spend a token to go to any card.")];
  if (choice.tool === "vortex") return [_("Vortex"), _("Go to any card, as your main action.")];
  if (scene.suggestion) return [_("Your turn"), moveName(scene.suggestion)];
  if (view.meeples.includes("displaced")) {
    return [_("Landing"), _("Choose the card where the displaced meeples land.")];
  }
  if (view.meeples[view.turn] === "portal") {
    return [_("Leave the Portal"), _("Play any numbered card, or go to any card.")];
  }
  if (view.acted) {
    return [_("End your turn"), legal.length > 1 && _("Or take a free action first.")];
  }
  return [_("Your turn"), mainActions(legal)];
}

/** @param {string[]} legal */
function mainActions(legal) {
  /** @param {string} verb */
  const can = (verb) => legal.some((move) => move.startsWith(verb));
  if (can("play") && can("move")) return _("Play a card, move to a lit card, or enter the Portal.");
  if (can("play")) return _("Play a lit card from your hand, or enter the Portal.");
  if (can("move")) return _("Move to a lit card, or enter the Portal.");
  return _("No card fits here. Enter the Portal: from there, any card can be played.");
}

/** @param {Moment} moment @returns {[string, import("/static/js/dom.js").Child]} */
function watching({ scene, view }) {
  if (view.winners) {
    const values = { names: names(scene, view.winners) };
    return [ngettext("{names} wins!", "{names} win!", view.winners.length, values), null];
  }
  const name = names(scene, [view.turn]);
  const title =
    scene.live && view.turn === view.seat ? _("Your turn") : _("{name} is playing", { name });
  if (scene.suggestion && view === scene.view) {
    return [title, _("Suggested: {move}", { move: moveName(scene.suggestion) })];
  }
  const latest = log({ ...scene, view }, view.events).at(-1)?.text;
  return [title, h("span", { class: "ts-latest" }, latest)];
}

/** @param {Moment} moment @param {string} move */
function outcome({ scene }, move) {
  const preview = scene.previews?.moves[move];
  return (preview ? consequences(move, preview) : []).map((line) =>
    h(
      "span",
      { class: "ts-effect", "data-warning": line.warning },
      line.warning && art("warning"),
      line.text,
      amounts(line),
    ),
  );
}
