// What lies on the table: the view, with a half-made move laid over it, or a finished round.

import { COLOURS, without } from "./cards.js";
import { readMove, turnsOf } from "./history.js";
import { sum } from "./scoring.js";
import { progressOf } from "./steps.js";

/** @import { Move, Turn } from "./history.js" */
/** @import { Draft } from "/static/js/kit/step-board.js" */
/** @import { Progress } from "./steps.js" */
/** @typedef {import("./server.js").LostCitiesView} View */
/** @typedef {import("./server.js").Tracker} Tracker */
/** @typedef {Omit<import("./server.js").Round, "end">} Laid */
/** A play has the fields of the first, and a discard those of the second. */
/** @typedef {import("./server.js").Play & import("./server.js").Discard} Preview */
/** @typedef {{moves: Record<string, Preview | undefined>, tracker: Tracker}} Previews */
/** @typedef {import("/static/js/board.js").Scene<View, Previews>} Scene */

/**
 * @typedef {object} Table
 * @property {number} near The seat at the bottom.
 * @property {number} ply
 * @property {number} round From 1.
 * @property {boolean} finished Whether this is an earlier round, kept in sight.
 * @property {string[]} colours
 * @property {string[][][]} columns
 * @property {number[][]} scores
 * @property {number[]} totals
 * @property {string[][]} piles
 * @property {number} deck
 * @property {(string | null)[][]} hands Null is a card face down.
 * @property {Turn | undefined} last
 * @property {Progress | null} progress
 * @property {Move[]} open The allowed moves that go on from there.
 * @property {Move | null} suggested
 */

const HAND_SIZE = 8;

/** @param {Scene} scene @param {Draft} draft @param {string | null} sent @returns {Table} */
export function currentTable(scene, draft, sent) {
  const { view } = scene;
  const progress = progressOf(draft, sent);
  const start = view.past_rounds.at(-1)?.end ?? 0;
  const table = {
    ...laidOut(scene, view),
    ply: view.moves.length,
    round: view.past_rounds.length + 1,
    finished: false,
    totals: [...view.scores],
    deck: view.deck_size,
    hands: [0, 1].map((seat) => handOf(scene, seat)),
    last: turnsOf(view).slice(start).at(-1),
    progress,
    open: (draft.move ? draft.back() : draft).moves.map(readMove),
    suggested: scene.suggestion ? readMove(scene.suggestion) : null,
  };
  if (progress?.action) layDown(table, progress, scene);
  return table;
}

/** The round that has just been cleared away. @param {Scene} scene @returns {Table} */
export function finishedTable(scene) {
  const rounds = scene.view.past_rounds;
  const round = rounds[rounds.length - 1];
  return {
    ...laidOut(scene, round),
    ply: round.end,
    round: rounds.length,
    finished: true,
    totals: [0, 1].map((seat) => sum(rounds.flatMap((each) => each.column_scores[seat]))),
    deck: 0,
    hands: [[], []],
    last: turnsOf(scene.view)[round.end - 1],
    progress: null,
    open: [],
    suggested: null,
  };
}

/** What is being asked of the player. @param {Table} table */
export function stepOf({ progress, open }) {
  if (!open.length) return "wait";
  if (!progress) return "pick";
  return progress.action ? "draw" : "place";
}

/**
 * Whether the suggestion points here. A player is led one step at a time; an onlooker sees all.
 * @param {Table} table @param {"action" | "source"} part @param {string} value @param {string} [colour]
 */
export function hinted(table, part, value, colour) {
  const { suggested, progress } = table;
  if (suggested?.[part] !== value || (colour && suggested.card[0] !== colour)) return false;
  const step = stepOf(table);
  if (step === "wait") return !progress;
  if (progress?.card !== suggested.card) return false;
  return part === "action" ? step === "place" : progress.action === suggested.action;
}

/** @param {Scene} scene @param {string} action @param {string} card */
export function previewOf(scene, action, card) {
  return scene.previews?.moves[`${action} ${card} draw deck`];
}

/** @param {Scene} scene @param {Laid} laid */
function laidOut(scene, laid) {
  const { columns, piles, column_scores: scores } = structuredClone(laid);
  return { near: scene.seat ?? 0, colours: COLOURS.slice(0, piles.length), columns, piles, scores };
}

/** @param {Scene} scene @param {number} seat */
function handOf({ view, hands, aids }, seat) {
  if (hands) return [...hands[seat]];
  if (seat === view.seat) return [...view.hand];
  const known = aids ? view.known[seat] : [];
  return Array.from({ length: HAND_SIZE }, (_card, index) => known[index] ?? null);
}

/** @param {Table} table @param {Progress} progress @param {Scene} scene */
function layDown(table, { card, action, source }, scene) {
  const { near } = table;
  const colour = COLOURS.indexOf(card[0]);
  const hand = (table.hands[near] = without(scene.view.hand, card));
  (action === "play" ? table.columns[near] : table.piles)[colour].push(card);
  const preview = action === "play" && previewOf(scene, action, card);
  if (preview) {
    table.scores[near][colour] = preview.score;
    table.totals[near] += preview.change;
  }
  table.last = { seat: near, action: action ?? "", card, source: source ?? "", taken: null };
  if (!source) return;
  if (source === "deck") table.deck -= 1;
  const drawn = source === "deck" ? null : table.piles[COLOURS.indexOf(source)].pop();
  table.hands[near] = [...hand, drawn ?? null];
}
