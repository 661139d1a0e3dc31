// Keeps a tournament's page up to date, and its countdown running.

import { find, findAll, render } from "/static/js/dom.js";
import { duration } from "/static/js/i18n.js";
import { follow, onEvent, refresher } from "/static/js/stream.js";
import { localiseDates } from "../dates.js";
import { fetchPart } from "../parts.js";

/** Names and bans change with no event. */
const POLL = 30_000;

export const live = find("#live");
export const id = live.dataset.tournament;
/** What to ask the server for: a past `round`, or the `screen`. */
export const query = new URLSearchParams();
let drawnAt = performance.now();
let asked = 0;

function tick() {
  for (const timer of findAll("[data-seconds]", live))
    render(timer, duration(1000 * Number(timer.dataset.seconds) + drawnAt - performance.now()));
}

function markMine() {
  for (const row of findAll(`[data-players~="${live.dataset.meId}"]`, live))
    row.classList.add("mine");
}

export async function redraw() {
  const turn = ++asked;
  const fresh = find("#live", HTMLElement, await fetchPart(`tournaments/${id}?${query}`));
  if (turn !== asked) return;
  localiseDates(fresh);
  // An element is known by its first class, which the mark must not become.
  for (const row of findAll(".mine", live)) row.classList.remove("mine");
  render(live, [...fresh.childNodes]);
  live.dataset.meId = fresh.dataset.meId;
  live.toggleAttribute("data-playing", fresh.hasAttribute("data-playing"));
  drawnAt = performance.now();
  markMine();
  tick();
}

// The larger the tournament, the more there are to ask, and the more each answer holds.
const rest = 500 + 15 * Number(live.dataset.entrants);
const refresh = refresher(async () => document.hidden || redraw(), rest);

onEvent(({ type }) => (type === "tournament" || type === "sync") && refresh());
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, POLL);
setInterval(tick, 250);
markMine();
tick();
follow(`tournament:${id}`);
