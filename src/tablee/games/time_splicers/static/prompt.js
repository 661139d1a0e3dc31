// The line that says what to do next, or what the move in hand would set off.

import { h } from "/static/js/dom.js";
import { _, listed, ngettext } from "/static/js/i18n.js";
import { CONFIRM } from "/static/js/kit/step-board.js";
import { readiness, spoken } from "./highlights.js";
import { amounts, art } from "./pieces.js";
import { aimOf } from "./steps.js";
import { consequences, log, moveName, names } from "./words.js";

/** @import { Child } from "/static/js/dom.js" */
/** @import { Moment, Scene } from "./types.js" */

/** @param {Moment} moment */
export function prompt(moment) {
  const { scene, draft, shown, note } = moment;
  const [title, detail] = wording(moment);
  const aim = aimOf(draft);
  const confirm = aim && {
    class: "ts-confirm",
    "data-choose": CONFIRM,
    "aria-label": `${_("Confirm")}. ${spoken(scene, aim)}`,
    ...readiness(true),
  };
  const busy = draft.steps.length > 0 || shown || note;
  return h(
    "div",
    { class: "ts-prompt", "data-notices": busy ? "busy" : "free", "data-figure": "prompt" },
    h("p", {}, h("strong", {}, title), " ", h("span", { class: "ts-detail" }, detail)),
    confirm && h("button", confirm, _("Confirm")),
  );
}

/** Why a step leads to no move now. @param {Scene} scene @param {string} step */
export function whyNot({ view }, step) {
  const here = view.meeples[view.turn];
  if (view.meeples.includes("displaced")) return _("First choose where the meeples land.");
  if (here === "portal") return _("First leave the Portal.");
  if (step === `at ${here}`) return _("Your meeple is on this card already.");
  if (step === "jump") {
    return view.tokens[view.turn]
      ? _("There is no other card to go to.")
      : _("You have no Time Jump token left.");
  }
  if (step === "freeze") return _("You have a freeze here already, or no free marker.");
  if (view.acted) return _("You have taken your main action.");
  if (step === "end") return _("Take your main action first.");
  if (step === "vortex") return _("There is no other card to go to.");
  if (step.startsWith("at "))
    return _("Move to the card next to yours, or to one with your number.");
  return step[0] === here[0]
    ? _("It would not fall right beside you. Play it from the Portal.")
    : _("It needs your number and a free colour. Or play it from the Portal.");
}

/** @param {Moment} moment @returns {[string, Child]} */
function wording(moment) {
  const { scene, view, draft, shown, note, nudge } = moment;
  const [tool] = draft.steps;
  if (note) return [_("Not now"), note];
  if (shown) return [moveName(shown), outcome(scene, shown)];
  if (!draft.moves.length) return watching(moment);
  if (tool === "jump") return [_("Time Jump"), _("Spend a token to go to any card.")];
  if (tool === "vortex") return [_("Vortex"), _("Go to any card, as your main action.")];
  if (scene.suggestion) return [_("Your turn"), moveName(scene.suggestion)];
  if (view.meeples.includes("displaced")) {
    return [_("Landing"), _("Choose the card where the displaced meeples land.")];
  }
  if (view.meeples[view.turn] === "portal") {
    const plays = scene.legal.some((move) => move.startsWith("play"));
    return [
      _("Leave the Portal"),
      plays ? _("Play any numbered card, or go to any card.") : _("Go to any card."),
    ];
  }
  const title = view.acted
    ? nudge
      ? _("Done? End your turn")
      : _("End your turn")
    : _("Your turn");
  return [title, actions(scene.legal)];
}

/** Every kind of action that the player has. @param {string[]} legal */
function actions(legal) {
  /** @param {Record<string, string>} byVerb */
  const open = (byVerb) =>
    Object.entries(byVerb).flatMap(([verb, words]) =>
      legal.some((move) => move.startsWith(verb)) ? [words] : [],
    );
  const main = open({
    play: _("play a card"),
    move: _("move"),
    vortex: _("take a vortex"),
    portal: _("enter the Portal"),
  });
  const free = open({ jump: _("a Time Jump"), freeze: _("a freeze") });
  const extras = { actions: listed(free, "disjunction") };
  if (!main.length) return free.length ? _("You can still use {actions}.", extras) : "";
  const first = _("You can {actions}.", { actions: listed(main, "disjunction") });
  return free.length ? `${first} ${_("You can also use {actions}.", extras)}` : first;
}

/** @param {Moment} moment @returns {[string, Child]} */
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
  return [title, log({ ...scene, view }, []).at(-1)?.text];
}

/** @param {Scene} scene @param {string} move */
function outcome(scene, move) {
  return consequences(scene, move).map((line) =>
    h(
      "span",
      { class: "ts-effect", "data-warning": line.warning },
      line.warning && art("warning"),
      line.text,
      amounts(line),
    ),
  );
}
