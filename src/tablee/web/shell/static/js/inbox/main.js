// The inbox, on every page: the header's badge, its list, and a card that pops up.

import { get } from "../api.js";
import { notifications, ring, showInTitle } from "../alerts/attention.js";
import { find, findAll, h, render, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { onEvent } from "../stream.js";
import { card, headline } from "./card.js";
import { onInbox, tableHere } from "./entries.js";
import { guestNotices, noticeCard, noticesOf, seatingNotices } from "./notices.js";
import { comesNext } from "./summons.js";

/** @import { Entry, Inbox } from "./entries.js" */

const PUT_OFF_KEPT = 50;
const corner = find("#call");
const atABoard = document.body.matches(".stage");
/** What has come up since the page was opened. @type {Set<string>} */
const fresh = new Set();
/** The card of a game that has ended, until it is closed. @type {(() => HTMLElement) | null} */
let ended = null;
/** Whether the card is worth a place in an open dialog: a clock runs, or someone awaits an answer. */
let interrupts = false;

/** @typedef {{entry: Entry, title: string, putOff: () => void} | undefined} Call */
/** @typedef {ReturnType<typeof guestNotices>[number] & {putOff: () => void} | undefined} GuestCall */
/** @type {(call: Call, guest: GuestCall) => void} */
let tellBoard = () => {};

/**
 * A board has no room for the pop-up card, and shows a notice instead.
 * @param {typeof tellBoard} listener
 */
export function onCall(listener) {
  tellBoard = listener;
  onInbox(showCall);
}

/** @param {Entry} entry */
const keyOf = ({ id, need, ply }) =>
  `${id} ${need} ${need === "started" || need === "lent" ? 0 : ply}`;
/** A clock is running, or is about to. @param {Entry} entry */
const isUrgent = ({ timed, status }) => timed && status === "playing";
/**
 * A bot's move needs no alert: it only answers the player's own, and the bot will wait.
 * @param {Entry} entry
 */
const isNews = (entry) => isUrgent(entry) || entry.others.some(({ bot }) => !bot);
/** @param {Inbox} inbox */
const needsOf = ({ entries }) =>
  entries
    .filter(({ id, need }) => need && id !== tableHere)
    .sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)));

/** At a board, "Your turn" alone would seem to be about that board. @param {Entry} entry */
function told(entry, news = headline(entry)) {
  return atABoard && entry.status === "playing" ? _("In another game: {news}", { news }) : news;
}

/** @param {Inbox} inbox */
function showHeader({ player, set_aside: guests }) {
  for (const name of findAll("[data-me]")) {
    render(name, player?.name ?? _("Sign in"));
    name.dataset.me = player ? "name" : "";
  }
  for (const link of findAll("a.me")) link.setAttribute("href", player ? "/account" : "/sign-in");
  for (const bell of findAll(".site-header .inbox-button")) bell.hidden = !player && !guests.length;
}

/** @param {Inbox} inbox */
function showList(inbox) {
  const needs = needsOf(inbox);
  const notices = noticesOf(inbox);
  // By correspondence, a game in which the other starts asks nothing yet.
  const count =
    notices.length + needs.filter((entry) => entry.need !== "started" || entry.timed).length;
  for (const badge of findAll(".inbox-button .count")) {
    render(badge, String(count));
    badge.hidden = !count;
  }
  render(
    find("#inbox .entries"),
    [
      ...notices.map((each) => noticeCard(each)),
      ...needs.map((entry) => card(entry, inbox.readAt)),
    ].map((each) => h("li", {}, each)),
  );
}

/** One card at a time, until it is answered or put off. It stays in the list. @param {Inbox} inbox */
function showCall(inbox) {
  const putOff = recall("put-off", /** @type {string[]} */ ([]));
  const calling = needsOf(inbox).filter(
    (entry) =>
      !putOff.includes(keyOf(entry)) &&
      (isUrgent(entry) || fresh.has(keyOf(entry)) || entry.status === "waiting"),
  );
  showInTitle("elsewhere", calling.length ? told(calling[0]) : "");
  // Only another clock is worth interrupting a game for.
  const entry = (atABoard ? calling.filter(isUrgent) : calling).find((it) => !comesNext(it));
  const call = entry && {
    entry,
    title: told(entry),
    putOff: () => putOffCall(keyOf(entry), inbox),
  };
  const guest = guestNotices(inbox).find(({ key }) => !putOff.includes(key));
  tellBoard(call, guest && { ...guest, putOff: () => putOffCall(guest.key, inbox) });
  render(
    corner,
    call ? card(call.entry, inbox.readAt, call) : (noticeCall(inbox, putOff) ?? ended?.()),
  );
  interrupts = Boolean(entry && (isUrgent(entry) || entry.status === "waiting"));
  keepInReach();
}

/** @param {Inbox} inbox @param {string[]} putOff */
function noticeCall(inbox, putOff) {
  const notice = noticesOf(inbox).find(
    ({ key, path, quiet }) =>
      !quiet && !putOff.includes(key) && !(path && location.pathname.startsWith(path)),
  );
  if (!notice || atABoard) return null;
  return noticeCard(notice, () => putOffCall(notice.key, inbox));
}

/** @param {string} key */
function notePutOff(key) {
  remember("put-off", [...new Set([key, ...recall("put-off", [])])].slice(0, PUT_OFF_KEPT));
}

/** @param {string} key @param {Inbox} inbox */
function putOffCall(key, inbox) {
  notePutOff(key);
  showCall(inbox);
}

/** @param {Inbox} inbox @param {Inbox} before */
function tellNews(inbox, before) {
  for (const entry of needsOf(inbox)) {
    const earlier = before.entries.find(({ id }) => id === entry.id);
    // A turn of several moves raises one alert.
    if (earlier?.need === entry.need) continue;
    ring(entry.id, headline(entry));
    if (!isNews(entry)) continue;
    fresh.add(keyOf(entry));
    // A table's own page tells of its rematch.
    if (atABoard && !isUrgent(entry) && !(entry.need === "rematch" && tableHere))
      toast(told(entry));
  }
}

/** @param {Inbox} inbox @param {Inbox | null} before */
function tellSeatings(inbox, before) {
  const known = seatingNotices(before ?? inbox).map(({ key }) => key);
  for (const { key, title, path, order } of seatingNotices(inbox)) {
    if (!known.includes(key)) {
      ring(path, title, order);
      if (atABoard) toast(title);
    }
    // Once read on the tournament's page, it must not pop up over the score pad.
    if (location.pathname === path) notePutOff(key);
  }
}

/** Games end while no page is open, so those that were going on are remembered. @param {Inbox} inbox @param {Inbox | null} before */
function tellEnds({ player, entries }, before) {
  if (!player) return;
  const kept = recall("unfinished", { player: "", entries: /** @type {Entry[]} */ ([]) });
  remember("unfinished", { player: player.id, entries: entries.filter(isNews) });
  const earlier = before?.entries.filter(isNews) ?? (kept.player === player.id ? kept.entries : []);
  for (const entry of earlier) {
    const gone = entry.id !== tableHere && !entries.some(({ id }) => id === entry.id);
    if (gone && !(entry.status === "waiting" && entry.need)) tellEnd(entry);
  }
}

/** @param {any} table as the API gives it */
function outcome({ status, aborted, seat, seats, winners }) {
  if (aborted === "declined") return _("Your invitation was declined");
  if (status === "aborted") return _("Your game was called off");
  if (seat === null) return _("Your game has ended");
  if (winners.includes(seat)) return winners.length > 1 ? _("You shared the win") : _("You won");
  if (seats[seat].cause === "no-show")
    return _("You missed a tournament game, and are sitting out");
  if (seats[seat].cause === "claim") return _("You lost: you were away for a minute");
  return seats[seat].left === "time" ? _("You lost: your time ran out") : _("You lost");
}

/** @param {Entry} entry a table that is no longer among the player's */
async function tellEnd(entry) {
  const table = await get(`/api/tables/${entry.id}`).catch(() => null);
  if (table?.status !== "over" && table?.status !== "aborted") return;
  // The player who closed a table needs no notice of it.
  if (table.aborted === "cancelled" && table.seats[table.seat]?.player === table.host) return;
  const title = outcome(table);
  if (atABoard || corner.hasChildNodes()) return toast(told(entry, title));
  const putOff = () => {
    ended = null;
    render(corner);
  };
  ended = () =>
    card({ ...entry, need: null, time_left: null, claim_in: null }, 0, { title, putOff });
  render(corner, ended());
}

/** Anything outside an open dialog is out of reach, so a card that cannot wait goes into the topmost. */
function keepInReach() {
  const host = (interrupts && findAll("dialog[open]:not(#inbox)").at(-1)) || document.body;
  if (corner.parentElement === host) return;
  if (host === document.body) host.append(corner);
  else host.firstElementChild?.after(corner);
}

new MutationObserver(keepInReach).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

onInbox((inbox, before) => {
  if (before) tellNews(inbox, before);
  tellSeatings(inbox, before);
  showHeader(inbox);
  showList(inbox);
  showCall(inbox);
  tellEnds(inbox, before);
});

const keepSubscription = () => notifications().then((module) => module.keepSubscription());
let wanted = recall("notify", false);
onEvent(({ type }) => type === "sync" && wanted && keepSubscription());
addEventListener("preferences", () => {
  if (wanted === recall("notify", false)) return;
  wanted = !wanted;
  keepSubscription();
});
