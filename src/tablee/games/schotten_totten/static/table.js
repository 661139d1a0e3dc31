// What lies on the table: the view, with a half-made move laid over it, or a finished round.

import { moversOf } from "/static/js/kit/round-board.js";

/** @import { Draft } from "/static/js/kit/step-board.js" */
/** @import { Claim, Play, Tracker } from "./server.js" */
/** @typedef {import("./server.js").SchottenTottenView} View */
/** @typedef {{moves: Record<string, Play | undefined>, tracker: Tracker}} Previews */
/** @typedef {import("/static/js/board.js").Scene<View, Previews>} Scene */
/** @typedef {{card: string, stone: number}} Move A pass has no card. Stones count from 0. */

/**
 * @typedef {object} Table
 * @property {number} near The seat at the bottom.
 * @property {number} ply
 * @property {number} round From 1.
 * @property {boolean} finished Whether this is an earlier round, kept in sight.
 * @property {string[][][]} sides
 * @property {Claim[]} claims
 * @property {Claim[]} news The claims that the near seat has not moved since.
 * @property {number[]} totals
 * @property {number} deck
 * @property {(string | null)[][]} hands Null is a card face down.
 * @property {Move & {seat: number} | null} last
 * @property {Draft} draft
 * @property {boolean} sent Whether the near seat's move is on its way.
 * @property {Move | null} suggested
 */

/** @param {string} text @returns {Move} */
export function readMove(text) {
  const [, card = "", , stone = 0] = text.split(" ");
  return { card, stone: Number(stone) - 1 };
}

/** The step that chooses a stone. @param {number} stone */
export const stepTo = (stone) => `at ${stone + 1}`;

/** @param {Scene} scene @param {Draft} draft @param {string | null} sent @returns {Table} */
export function currentTable(scene, draft, sent) {
  const { view, hands } = scene;
  const near = scene.seat ?? 0;
  const start = view.past_rounds.at(-1)?.end ?? 0;
  const ply = view.moves.length;
  const unanswered = view.winners ? ply : moversOf(view).lastIndexOf(near) + 1;
  /** @type {Table} */
  const table = {
    near,
    ply,
    round: view.past_rounds.length + 1,
    finished: false,
    sides: structuredClone(view.sides),
    claims: view.claims,
    news: sent ? [] : view.claims.filter((claim) => claim.ply >= unanswered),
    totals: view.scores,
    deck: view.deck_size,
    hands: view.hand_sizes.map(
      (size, seat) => hands?.[seat] ?? (seat === view.seat ? view.hand : Array(size).fill(null)),
    ),
    last: ply > start ? lastMove(view, ply) : null,
    draft,
    sent: Boolean(sent),
    suggested: scene.suggestion ? readMove(scene.suggestion) : null,
  };
  const laid = readMove(sent ?? draft.move ?? "pass");
  if (laid.card) {
    table.sides[near][laid.stone].push(laid.card);
    table.last = { ...laid, seat: near };
    if (sent) table.hands[near] = view.hand.filter((card) => card !== laid.card);
  }
  return table;
}

/** The round that has just been cleared away. @param {Scene} scene @param {Draft} draft @returns {Table} */
export function finishedTable({ view, seat }, draft) {
  const rounds = view.past_rounds;
  const { sides, claims, end } = rounds[rounds.length - 1];
  return {
    near: seat ?? 0,
    ply: end,
    round: rounds.length,
    finished: true,
    sides,
    claims,
    news: claims.filter(({ ply }) => ply === end),
    totals: [0, 1].map((each) => rounds.reduce((sum, { points }) => sum + points[each], 0)),
    deck: 0,
    hands: [[], []],
    last: lastMove(view, end),
    draft,
    sent: false,
    suggested: null,
  };
}

/** The same table a moment earlier, with the last card down and its stones not yet claimed. @param {Table} table */
export function beforeClaims(table) {
  const earlier = (/** @type {Claim} */ { ply }) => ply < table.ply;
  return { ...table, claims: table.claims.filter(earlier), news: table.news.filter(earlier) };
}

/**
 * The claim that the guide explains, and whose cards are marked. It takes them one at a time: proofs
 * first, since nothing else explains them, and the latest first.
 * @param {Table} table @param {number} page how often the player has asked for the next
 * @returns {Claim | undefined}
 */
export function claimTold(table, page) {
  if (!["wait", "pick"].includes(stepOf(table))) return undefined;
  const claims = table.news.toSorted(
    (a, b) => Number(b.is_early) - Number(a.is_early) || b.ply - a.ply,
  );
  return claims[page % claims.length];
}

/** What is being asked of the player. @param {Table} table */
export function stepOf({ draft }) {
  if (!draft.moves.length) return "wait";
  return draft.moves[0] === "pass" ? "pass" : ["pick", "place", "confirm"][draft.steps.length];
}

/** What the card in hand would do at a stone. @param {Table} table @param {Scene} scene @param {number} stone */
export function previewAt({ draft }, { previews }, stone) {
  return previews?.moves[`play ${draft.steps[0]} ${stepTo(stone)}`];
}

/** @param {View} view @param {number} ply */
function lastMove(view, ply) {
  return { ...readMove(view.moves[ply - 1]), seat: moversOf(view)[ply - 1] };
}
