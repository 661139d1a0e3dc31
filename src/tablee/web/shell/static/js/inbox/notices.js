// What waits for the player away from any table: tournaments, a new name, reports to read.

import { guarded, post } from "../api.js";
import { h, icon } from "../dom.js";
import { _, isolated, ngettext } from "../i18n.js";
import { readInbox } from "./entries.js";

/** @import { Inbox } from "./entries.js" */

/**
 * A notice leads to a `path`, or else stays until the player says that they have read it.
 * One that is `quiet` is counted and listed, but does not call from the corner of the page.
 * @typedef {{key: string, title: string, detail: string, cover: string, path?: string, quiet?: boolean}} Notice
 */

const SITE_COVER = "/static/img/logo.svg";

/** @param {import("./server.js").Missed} tournament @param {string} key @param {string} title @returns {Notice} */
function tournamentNotice({ id, name, cover }, key, title) {
  return { key, title, detail: isolated(name), cover, path: `/tournaments/${id}` };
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

/** @param {Inbox} inbox @returns {Notice[]} */
export function noticesOf({ missed = [], stalled = [], renames = [], open_reports: reports = 0 }) {
  const sittingOut = _("You missed a game. Come back to be paired again");
  const paused = _("Your tournament is paused: players missed a round");
  return [
    ...stalled.map((each) => tournamentNotice(each, `${each.id} paused ${each.round}`, paused)),
    ...missed.map((each) => tournamentNotice(each, each.id, sittingOut)),
    ...renames.map(renameNotice),
    ...(reports ? [reportsNotice(reports)] : []),
  ];
}

const acknowledge = guarded(() => post("/parts/inbox/renames-seen").finally(readInbox));

/** @param {Notice} notice @param {() => void} [putOff] what "×" does, if there is one */
export function noticeCard({ key, title, detail, cover, path }, putOff) {
  const later = { class: "icon-button", "aria-label": _("Close"), onclick: putOff };
  const understood = h("button", { class: "button", onclick: acknowledge }, _("I understand"));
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
    path && (putOff ? h("button", later, icon("close")) : icon("next")),
    !path && h("div", { class: "actions" }, understood),
  );
}
