// Keeps a tournament's page up to date, and its countdown running.

import { find, findAll, render } from "/static/js/dom.js";
import { _, duration } from "/static/js/i18n.js";
import { follow, onEvent, refresher } from "/static/js/stream.js";
import { localiseDates } from "/community/static/dates.js";
import { fetchPart } from "/community/static/parts.js";

/** Names and bans change with no event. */
const POLL = 30_000;
/** Milliseconds for each entrant: the least time between two fetches, and the most jitter. */
const [REST, SPREAD] = [10, 8];

export const live = find("#live");
export const id = live.dataset.tournament;
/** What to ask the server for: a past `round`, long lists `unfolded`, or the `screen`. */
export const query = new URLSearchParams();
const unreachable = find("#unreachable");
let drawnAt = performance.now();
let asked = 0;

/** A game's clock goes up to 209:00, which is no way to say when an evening starts. @param {number} left */
function wait(left) {
  const all = Math.ceil(left / 60_000);
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  return all > 60 && hours < 4 ? _("{hours} h {minutes} min", { hours, minutes }) : duration(left);
}

function tick() {
  for (const timer of findAll("[data-seconds]", live)) {
    const left = 1000 * Number(timer.dataset.seconds) + drawnAt - performance.now();
    // The countdown between rounds stops while the server is down, so no time can be shown.
    render(timer, unreachable.hidden ? wait(left) : "–:––");
  }
}

/** @param {string} name */
function rename(name) {
  if (name === live.dataset.name) return;
  document.title = document.title.replace(live.dataset.name ?? "", () => name);
  live.dataset.name = name;
  render(find(".tournament-head h1 bdi"), name);
}

function markMine() {
  for (const row of findAll(`[data-players~="${live.dataset.meId}"]`, live))
    row.classList.add("mine");
}

async function read() {
  const turn = ++asked;
  const part = await fetchPart(`tournaments/${id}?${query}`).catch((error) => {
    if (turn === asked) unreachable.hidden = false;
    throw error;
  });
  if (turn !== asked) return;
  unreachable.hidden = true;
  const fresh = find("#live", HTMLElement, part);
  // An edit changes the parts of the page that are not live.
  if (fresh.dataset.plan !== live.dataset.plan) return location.reload();
  localiseDates(fresh);
  // `render` matches elements by their first class, so the highlight must not become the first.
  for (const row of findAll(".mine", live)) row.classList.remove("mine");
  render(live, [...fresh.childNodes]);
  rename(fresh.dataset.name ?? "");
  live.dataset.entrants = fresh.dataset.entrants;
  live.dataset.meId = fresh.dataset.meId;
  live.toggleAttribute("data-playing", fresh.hasAttribute("data-playing"));
  drawnAt = performance.now();
  markMine();
  tick();
}

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Everyone hears of a result at once, so the jitter grows with the number of entrants.
const refresh = refresher(async () => {
  const entrants = Number(live.dataset.entrants);
  await sleep(Math.random() * SPREAD * entrants);
  if (!document.hidden) await read();
  await sleep(REST * entrants);
}, 500);

/** At once, for the reader's own action. If it fails, `refresh` goes on trying. */
export const redraw = () => read().catch(() => void refresh());

// A connection's opening `sync` is followed by the tournament's own first event.
onEvent(
  ({ type, opening }) => (type === "tournament" || (type === "sync" && !opening)) && refresh(),
);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("tablee-stream-lost", refresh);
setInterval(refresh, POLL);
setInterval(tick, 250);
markMine();
tick();
follow(`tournament:${id}`);
