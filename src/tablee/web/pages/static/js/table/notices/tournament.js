// A tournament's notices at a table: how a match stands, that the next game has begun, that the
// player sits out, or why the table was closed.

import { get, guarded, post } from "../../api.js";
import { find, h, render } from "../../dom.js";
import { _ } from "../../i18n.js";
import { onInbox } from "../../inbox/entries.js";
import { comesNext } from "../../inbox/summons.js";
import { setNotice } from "../../stage/notices.js";

/** @import { Table } from "../types.js" */

let following = false;
let explained = false;
let scored = false;

/** A line at the end of the game, whose dialog covers the notices. @param {string} id */
function lineInEnding(id) {
  const line = h("p", { id, class: "notice row spread", role: "status", hidden: true });
  find("#ending .onward").prepend(line);
  return line;
}

/** @param {string} tournament */
function offerReturn(tournament) {
  const line = lineInEnding("sitting-out");
  const label = _("I am back");
  const run = async () => {
    await post(`/api/tournaments/${tournament}/join`);
    location.assign(`/tournaments/${tournament}`);
  };
  const button = { class: "button small primary", onclick: guarded(run) };
  onInbox(({ missed = [] }) => {
    const text = _("You were away from your game, so you are sitting out.");
    render(line, h("span", {}, text), h("button", button, label));
    line.hidden = !missed.some(({ id }) => id === tournament);
    setNotice("sitting-out", !line.hidden && { text, actions: [{ label, primary: true, run }] });
  });
}

function announceNextGame() {
  const line = lineInEnding("next-begins");
  onInbox(({ entries }) => {
    const next = entries.find(comesNext);
    const link = h("a", { class: "button small primary", href: `/t/${next?.id}` }, _("Next game"));
    render(line, h("span", {}, _("You will be taken to your next game in a moment.")), link);
    line.hidden = !next;
  });
}

/**
 * In a knockout, those who are still in share the first place.
 * @param {any} seen the tournament @param {any} game one of the match's pairings @param {number} seat
 */
function matchStands({ pairings, standings, rounds }, game, seat) {
  const sides = [game.players[seat], game.players[1 - seat]];
  /** @type {any[]} */
  const games = pairings.filter(
    (/** @type {any} */ { round, number }) => round === game.round && number === game.number,
  );
  const won = (/** @type {string} */ id) =>
    games.filter(({ players, points }) => points?.[players.indexOf(id)] === 1).length;
  const placeOf = (/** @type {string} */ id) =>
    standings.find((/** @type {any} */ each) => each.id === id).place;
  const [[mine, theirs], [myPlace, theirPlace]] = [sides.map(won), sides.map(placeOf)];
  const values = { score: `${mine}–${theirs}` };
  if (myPlace > theirPlace) return _("You lose the match {score}, and are out.", values);
  if (myPlace < theirPlace)
    return game.round === rounds
      ? _("You win the final {score}, and the tournament!", values)
      : _("You win the match {score}, and go on to the next round.", values);
  if (mine === theirs) return _("The match is level at {score}.", values);
  return mine > theirs
    ? _("You lead the match {score}.", values)
    : _("You are behind in the match, {score}.", values);
}

/** @param {string} tournament @param {string} table @param {number} seat */
async function scoreMatch(tournament, table, seat) {
  const seen = await get(`/api/tournaments/${tournament}`).catch(() => null);
  const game = seen?.pairings.find((/** @type {any} */ each) => each.table === table);
  if (!game || seen.format !== "knockout" || seen.status === "cancelled") return;
  const line = lineInEnding("match-score");
  render(line, h("strong", {}, matchStands(seen, game, seat)));
  line.hidden = false;
}

/** A moderator closes one table, and a cancellation closes them all. @param {string} tournament */
async function explainClosing(tournament) {
  const seen = await get(`/api/tournaments/${tournament}`).catch(() => null);
  if (!seen) return;
  const line = lineInEnding("why-closed");
  const cancelled = seen.status === "cancelled";
  render(
    line,
    cancelled ? _("The tournament was cancelled.") : _("Only this game was called off."),
  );
  line.hidden = false;
}

/** @param {Table} table */
export function showTournament(table) {
  const { tournament, seat, aborted } = table;
  if (!tournament) return;
  if (seat !== null && !following) {
    following = true;
    offerReturn(tournament);
    announceNextGame();
  }
  if (seat !== null && table.status === "over" && !scored) {
    scored = true;
    scoreMatch(tournament, table.id, seat);
  }
  if (aborted === "closed" && !explained) {
    explained = true;
    explainClosing(tournament);
  }
}
