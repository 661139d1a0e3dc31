// A move is shown in two beats: the gesture itself, then whatever it set off.

import { animate, fly, flyAway } from "/static/js/board.js";
import { find, findAll, h } from "/static/js/dom.js";
import { amounts, art, meeple, numberOf } from "./pieces.js";
import { toolOf } from "./steps.js";
import { eventName, names } from "./words.js";

/** @import { GameEvent, Scene, View } from "./types.js" */

const BANNER_MS = 2000;

/**
 * The position with only the gesture made: a card put down, a meeple moved.
 * @param {View} before @param {string} move @returns {View}
 */
export function gesture(before, move) {
  const view = structuredClone(before);
  const [verb, card] = move.split(" ");
  const seat = view.turn;
  const spent = view.seat === seat ? view.hand.indexOf(toolOf(move) ?? "") : -1;
  if (spent >= 0) view.hand.splice(spent, 1);
  if (verb === "play") {
    const { cards } = timelineOf(view, card[0]);
    cards.push(card);
    cards.sort((a, b) => numberOf(a) - numberOf(b));
  }
  if (verb === "freeze") timelineOf(view, view.meeples[seat][0]).freezes.push(seat);
  else if (verb === "land")
    view.meeples = view.meeples.map((at) => (at === "displaced" ? card : at));
  else if (verb !== "end") view.meeples[seat] = card ?? "portal";
  view.moves.push(move);
  return view;
}

/** @param {View} view @param {string} colour */
function timelineOf({ timelines }, colour) {
  const found = timelines.find((timeline) => timeline.colour === colour);
  return found ?? timelines[timelines.push({ colour, cards: [], freezes: [] }) - 1];
}

/**
 * Name what a move set off, and who did it, in a banner that covers no card.
 * @param {HTMLElement} root @param {Scene} scene @param {GameEvent[]} events @param {number} seat
 */
export function proclaim(root, scene, events, seat) {
  const named = events.filter(({ kind }) => kind !== "lifted" && kind !== "reshuffle");
  if (!named.length) return;
  const banner = h(
    "div",
    { class: "ts-banner" },
    h("b", {}, meeple(seat), h("bdi", {}, names(scene, [seat]))),
    named.map((event) => h("span", {}, eventName(event), amounts(event))),
  );
  const strip = find(".ts-story", undefined, root).getBoundingClientRect();
  banner.style.setProperty("width", `${strip.width}px`);
  banner.style.setProperty("min-height", `${strip.height}px`);
  root.querySelector(".ts-banner")?.remove();
  passing(root, banner, strip, () => new Promise((done) => setTimeout(done, BANNER_MS)));
}

/**
 * Collapse the cards and hand out the prizes. Resolves when the cards are gone.
 * @param {HTMLElement} root @param {GameEvent[]} events @param {number} seat the mover
 */
export async function setOff(root, events, seat) {
  const doomed = findAll("[data-doomed] .ts-card", root);
  const cards = [...doomed, ...findAll("[data-aligned] .ts-card", root)];
  if (!cards.length) return;
  const centre = cards[Math.floor((doomed.length || cards.length) / 2)].getBoundingClientRect();
  const point = new DOMRect(centre.x + centre.width / 2, centre.y + centre.height / 2, 1, 1);
  const flare = [{}, { filter: "brightness(2.2)", scale: 1.12 }, { filter: "brightness(1.5)" }];
  await Promise.all(cards.map((card) => animate(card, flare, { duration: 420 })));
  if (doomed.length) shockWave(root, centre);
  await Promise.all(
    doomed.map((card) => flyAway(card, point, { easing: "ease-in", fill: "none" })),
  );
  for (const { crystals = 0, tokens = 0 } of events) {
    if (crystals > 0) reward(root, "crystal", seat, centre);
    if (tokens > 0) reward(root, "token", seat, centre);
  }
}

/** @param {HTMLElement} root @param {DOMRect} at */
function shockWave(root, at) {
  const wave = h("div", { class: "ts-wave" });
  const frames = [{ scale: 0 }, { scale: 1, opacity: 0 }];
  passing(root, wave, at, () => animate(wave, frames, { duration: 800, delay: 300 }));
}

/** @param {HTMLElement} root @param {string} prize @param {number} seat @param {DOMRect} from */
function reward(root, prize, seat, from) {
  const total = root.querySelector(`.ts-player[data-meeple="${seat}"] .ts-stat-${prize}`);
  if (!total) return;
  const piece = h("div", { class: "ts-prize" }, art(prize));
  passing(root, piece, total.getBoundingClientRect(), () =>
    fly(piece, from, { duration: 700, easing: "cubic-bezier(.7, 0, .4, 1)" }),
  );
}

/**
 * Centre an element on a spot for the length of an animation. It outlives redraws.
 * @param {HTMLElement} root @param {HTMLElement} element @param {DOMRect} at
 * @param {() => Promise<void>} run
 */
function passing(root, element, at, run) {
  const frame = root.getBoundingClientRect();
  element.classList.add("ts-passing");
  element.ariaHidden = "true";
  root.append(element);
  const x = at.x + at.width / 2 - frame.x - element.offsetWidth / 2;
  const y = at.y + at.height / 2 - frame.y - element.offsetHeight / 2;
  element.style.setProperty("inset", `${y}px auto auto ${x}px`);
  run().then(() => element.remove());
}
