// What waits for the player away from any table: a guest's games, tournaments, deals, reports.

import { guarded, post } from "../api.js";
import { h, icon } from "../dom.js";
import { flash } from "../page/flash.js";
import { _, isolated, locale, ngettext } from "../i18n.js";
import { readInbox, tableHere } from "./entries.js";

/** @import { Inbox } from "./entries.js" */

/**
 * A notice leads to a `path`, offers an `action`, or else stays until the player says that they
 * have read it. A `quiet` one is counted and listed, but does not pop up in the corner of the page.
 * @typedef {{key: string, title: string, detail: string, cover: string, path?: string, action?: {label: string, run: () => Promise<void>}, quiet?: boolean}} Notice
 */

const SITE_COVER = "/static/img/logo.svg";

/** @param {import("./server.js").Missed} tournament @param {string} key @param {string} title @returns {Notice} */
function tournamentNotice({ id, name, cover }, key, title) {
  return { key, title, detail: isolated(name), cover, path: `/tournaments/${id}` };
}

/** The player's games with real cards. @param {Inbox} inbox */
export const seatingNotices = ({ seatings = [] }) =>
  seatings.map(({ id, name, cover, order, table, others }) => ({
    key: `${id} game ${order}`,
    title: _("Table {number}, against {names}", { number: table, names: others.join(", ") }),
    detail: isolated(name),
    cover,
    path: `/tournaments/${id}`,
    order,
  }));

/** @param {import("./server.js").Rescheduled} tournament @returns {Notice} */
function newTimeNotice({ id, name, cover, starts_at: start }) {
  const detail = start
    ? new Date(1000 * start).toLocaleString(locale(), { dateStyle: "full", timeStyle: "short" })
    : _("It starts when the organiser says.");
  const run = () => post(`/parts/tournaments/${id}/time-seen`).finally(readInbox);
  const title = _("A new time for {name}", { name });
  return { key: `${id} ${start}`, title, detail, cover, action: { label: _("I understand"), run } };
}

/** @param {import("./server.js").PlayedDeal} deal @returns {Notice} */
function playedDealNotice({ id, cover, friends: n }) {
  const title = ngettext("{n} friend has played your deal", "{n} friends have played your deal", n);
  return { key: `${id} ${n}`, title, detail: _("Compare scores"), cover, path: `/deals/${id}` };
}

/** @param {import("./server.js").Rename} rename @returns {Notice} */
function renameNotice({ id, before, now, bot }) {
  const names = { before, now };
  return {
    key: id,
    title: bot ? _("A moderator renamed your bot") : _("A moderator changed your name"),
    detail: _("It was {before}, and is now {now}.", names),
    cover: SITE_COVER,
  };
}

/** @param {number} count @returns {Notice} */
function reportsNotice(count) {
  const title = ngettext("{n} report is waiting", "{n} reports are waiting", count);
  const detail = _("Moderation");
  return { key: "reports", title, detail, cover: SITE_COVER, path: "/moderation", quiet: true };
}

/** Become a guest whom this browser has set aside. @param {string} id @param {string} path where to go then */
export async function resumeGuest(id, path) {
  const { name } = await post(`/parts/guests/${id}`);
  flash(_("You are now {name}.", { name }));
  location.assign(path);
}

/** The guests set aside who have games to finish, first any who sits at this table. @param {Inbox} inbox */
export function guestNotices({ player, set_aside: guests }) {
  const signsOut = player && player.kind !== "guest";
  const detail = signsOut ? _("Continuing signs you out of your account on this browser.") : "";
  return guests
    .map(({ id, name, tables, cover }) => {
      const here = tables.find((table) => table === tableHere);
      const title = here
        ? _("You have a seat here as the guest {name}", { name })
        : ngettext(
            "The guest {name} has an unfinished game",
            "The guest {name} has {n} unfinished games",
            tables.length,
            { name },
          );
      const label = _("Continue as {name}", { name });
      const run = () => resumeGuest(id, `/t/${here ?? tables[0]}`);
      // At the guest's own table, putting it off lasts only until the page is opened again.
      const key = `${id} ${here ? performance.timeOrigin : [...tables].sort()}`;
      return { key, title, detail, cover, action: { label, run }, here: Boolean(here) };
    })
    .sort((a, b) => Number(b.here) - Number(a.here));
}

/** @param {Inbox} inbox @returns {Notice[]} */
export function noticesOf(inbox) {
  const {
    missed = [],
    stalled = [],
    unsettled = [],
    renames = [],
    open_reports: reports = 0,
  } = inbox;
  const sittingOut = _("You missed a game. Come back to be paired again");
  const paused = _("Your tournament is paused: players missed a round");
  const settle = _("A result is waiting for you to settle it");
  return [
    ...seatingNotices(inbox),
    ...guestNotices(inbox),
    ...stalled.map((each) => tournamentNotice(each, `${each.id} paused ${each.round}`, paused)),
    ...unsettled.map((each) => tournamentNotice(each, `${each.id} settle ${each.round}`, settle)),
    ...missed.map((each) => tournamentNotice(each, each.id, sittingOut)),
    ...(inbox.rescheduled ?? []).map(newTimeNotice),
    ...(inbox.played_deals ?? []).map(playedDealNotice),
    ...renames.map(renameNotice),
    ...(reports ? [reportsNotice(reports)] : []),
  ];
}

const acknowledge = () => post("/parts/inbox/renames-seen").finally(readInbox);
const act = guarded((/** @type {() => Promise<void>} */ run) => run());

/** @param {Notice} notice @param {() => void} [putOff] what "×" does, if there is one */
export function noticeCard({ key, title, detail, cover, path, action }, putOff) {
  const later = { class: "icon-button", "aria-label": _("Close"), onclick: putOff };
  const { label, run } = action ?? { label: _("I understand"), run: acknowledge };
  const button = { class: action ? "button primary" : "button", onclick: () => act(run) };
  return h(
    "div",
    { class: "entry", "data-key": key },
    h("img", { src: cover, alt: "" }),
    h(
      "p",
      {},
      h(path ? "a" : "span", { class: "headline", href: path }, title),
      h("span", { class: "small" }, detail),
    ),
    putOff && (path || action) ? h("button", later, icon("close")) : path && icon("next"),
    !path && h("div", { class: "actions" }, h("button", button, label)),
  );
}
