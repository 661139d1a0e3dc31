// The whole board for one moment, in reading order.

import { seatPlate } from "/static/js/board.js";
import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { CONFIRM } from "/static/js/kit/step-board.js";
import { dock } from "./dock.js";
import { lightPlace, marksOf } from "./highlights.js";
import { art, huddle, isNumbered, meeple, numberOf, seatsAt } from "./pieces.js";
import { prompt } from "./prompt.js";
import { sky } from "./sky.js";
import { aimOf } from "./steps.js";
import { storyStrip } from "./story.js";
import { cardCount, crystalCount, names, timelineName, tokenCount } from "./words.js";

/** @import { Moment, Scene, View } from "./types.js" */

/** A phone has room for this many numbers across, at a finger's width each. */
const NUMBERS_ACROSS = 8;

/** @param {Moment} moment */
export function layout(moment) {
  const { scene, view, draft } = moment;
  const players = view.scores.map((score, seat) => player(scene, view, seat));
  return h(
    "div",
    { class: "ts-layout", "data-active": draft.moves.length > 0, "data-seats": players.length },
    h(
      "ol",
      { class: "ts-players plain-list", "aria-label": _("Players"), "data-figure": "players" },
      players,
    ),
    storyStrip(moment),
    timelines(moment),
    prompt(moment),
    ...dock(moment),
  );
}

/** @param {Scene} scene @param {View} view @param {number} seat */
function player(scene, view, seat) {
  const [score, goal] = [view.scores[seat], Number(scene.options.goal)];
  return h(
    "li",
    {
      class: "ts-player",
      "data-meeple": seat,
      "--suit": `var(--seat-${seat})`,
      "data-winner": view.winners?.includes(seat),
      "aria-current": !view.winners && seat === view.turn,
    },
    seatPlate(seat),
    meeple(seat, { "data-mine": seat === view.seat }),
    h(
      "div",
      { class: "ts-stats" },
      stat("crystal", seat, score, crystalCount(score), h("small", {}, `/${goal}`)),
      stat("token", seat, view.tokens[seat], tokenCount(view.tokens[seat])),
      stat("cards", seat, view.hand_sizes[seat], cardCount(view.hand_sizes[seat])),
    ),
    h("div", { class: "ts-progress", "--won": Math.min(1, score / goal), "--goal": goal }),
  );
}

/** @param {string} picture @param {number} seat @param {number} value @param {string} label @param {Element} [suffix] */
function stat(picture, seat, value, label, suffix) {
  const named = { class: `ts-stat ts-stat-${picture}`, role: "img", "aria-label": label };
  return h(
    "span",
    { ...named, title: label, "data-part": `${picture}-${seat}` },
    art(picture),
    value,
    suffix,
  );
}

/**
 * The cards in hand that get a slot where they would go. They keep it for the whole turn, so that
 * no card moves between two taps. If they are too many for a phone, they are `spare` until chosen.
 * @param {Moment} moment
 */
function slotsOf({ scene, view, draft }) {
  const played = (/** @type {string | null} */ move) =>
    move?.startsWith("play") ? [move.slice(5)] : [];
  const playable = draft.cleared().moves.flatMap(played);
  const pointed = [...played(draft.aim), ...(view === scene.view ? played(scene.suggestion) : [])];
  const down = view.timelines.flatMap(({ cards }) => cards);
  const roomy = new Set([...down, ...playable].map(numberOf)).size <= NUMBERS_ACROSS;
  const slots = [...new Set([...playable, ...pointed])].filter(isNumbered);
  return { slots, spare: roomy ? [] : slots.filter((card) => !pointed.includes(card)) };
}

/** @param {Moment} moment */
function timelines(moment) {
  const { scene, view, marked, draft } = moment;
  const adrift = seatsAt(view, "displaced");
  // They float where their timeline was.
  const fallen =
    adrift.length > 0 && view.events.findLast(({ to }) => to === "displaced")?.cards?.[0][0];
  const cloud = () => {
    const label = _("Displaced: {names}.", { names: names(scene, adrift) });
    return h(
      "div",
      { class: "ts-adrift", role: "img", "aria-label": label },
      huddle(view, "displaced"),
    );
  };
  return sky(view, {
    ...slotsOf(moment),
    attributes: { "data-drop": aimOf(draft) && CONFIRM, "data-figure": "sky" },
    place(card, attributes, ...content) {
      const lit = lightPlace(moment, card, Boolean(attributes["data-slot"]));
      return h(
        "button",
        { ...attributes, ...marksOf(card, marked), ...lit.attributes },
        ...content,
        lit.labels,
      );
    },
    lane({ colour, cards, freezes }) {
      const facts = [timelineName(colour), cardCount(cards.length)];
      if (freezes.length) facts.push(_("frozen by {names}", { names: names(scene, freezes) }));
      return {
        attributes: { role: "group", "aria-label": facts.join(", ") },
        extra: colour === fallen && cloud(),
      };
    },
  });
}
