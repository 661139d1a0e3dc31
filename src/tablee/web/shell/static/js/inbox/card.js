// One table as a card: in the inbox, in the corner of a page, and under "Your games".

import { guarded, post } from "../api.js";
import { confirmed } from "../dialogs.js";
import { findAll, h, icon, render } from "../dom.js";
import { _, duration, isolated, listed } from "../i18n.js";
import { latestEntries, readInbox } from "./entries.js";

/** @import { Entry } from "./entries.js" */

/** @param {Pick<Entry, "need" | "actor"> & Partial<Entry>} entry */
export function headline({ need, actor, status, hotseat, others = [], invited = [] }) {
  const name = actor ?? "";
  if (need === "challenge") return _("{name} challenges you", { name });
  if (need === "rematch") return _("{name} offers a rematch", { name });
  if (need === "takeback") return _("{name} would like to take back a move", { name });
  if (need === "turn") return _("Your turn");
  if (need === "lent") return _("A bot is playing for you");
  if (need === "started") return _("Your game has started");
  if (invited.length) return _("Waiting for {names} to accept", { names: listed(invited) });
  if (status === "waiting") return _("Waiting for players");
  return hotseat && !others.length ? _("Pass and play") : _("{name} to play", { name });
}

/** "Lost Cities with Bo (1520)". @param {Entry} entry */
function company({ title: game, others }) {
  const names = others.map(({ name, bot, rating, provisional }) => {
    const twins = bot ? others.filter((other) => other.name === name).length : 1;
    if (twins > 1) return `${name} ×${twins}`;
    return rating === null ? name : `${isolated(name)} (${rating}${provisional ? "?" : ""})`;
  });
  const once = names.filter((name, at) => !others[at].bot || names.indexOf(name) === at);
  return once.length ? _("{game} with {names}", { game, names: listed(once) }) : game;
}

/** @param {number} milliseconds */
const timeLeft = (milliseconds) => _("{time} left", { time: duration(milliseconds) });

/** @param {Entry} entry @param {number} readAt */
function terms({ facts, rated, time_left: left, running }, readAt) {
  const ends = running && left !== null ? readAt + left : null;
  const clock = { class: "time-left", role: "timer", "data-ends": ends };
  return h(
    "span",
    { class: "terms-line muted small" },
    [...facts, rated ? _("Rated") : _("Unrated")].map((fact) => h("span", {}, fact)),
    left !== null && h("span", clock, timeLeft(ends ? ends - performance.now() : left)),
  );
}

/** @param {number} left milliseconds */
const claimWarning = (left) =>
  left > 0
    ? _("Go back within {time}, or you may lose by absence.", { time: duration(left) })
    : _("Go back now: you may lose by absence.");

/** @param {Entry} entry @param {number} readAt */
function warning({ claim_in: left }, readAt) {
  if (left === null) return null;
  const marks = { class: "claim-warning small bad", role: "timer", "data-ends": readAt + left };
  return h("span", marks, claimWarning(readAt + left - performance.now()));
}

function mayLeaveTimedGames() {
  if (!latestEntries().some(({ timed, status }) => timed && status === "playing")) return true;
  const detail = _("You are in a game with a clock, which will go on running.");
  return confirmed(_("Start another game?"), detail, _("Accept"), "primary");
}

/** @param {Entry} entry */
function answers({ id }) {
  const decline = guarded(() => post(`/api/tables/${id}/leave`).finally(readInbox));
  const accept = guarded(async () => {
    if (!(await mayLeaveTimedGames())) return;
    await post(`/api/tables/${id}/join`).finally(readInbox);
    location.assign(`/t/${id}`);
  });
  return h(
    "div",
    { class: "actions" },
    h("button", { class: "button", onclick: decline }, _("Decline")),
    h("button", { class: "button primary", onclick: accept }, _("Accept")),
  );
}

/**
 * @param {Entry} entry @param {number} readAt
 * @param {{title?: string, putOff?: () => void}} [more] another headline; what "×" does, if any
 */
export function card(entry, readAt, { title = headline(entry), putOff } = {}) {
  const invited = entry.need === "challenge" || entry.need === "rematch";
  const link = { class: "headline", href: `/t/${entry.id}` };
  const later = { class: "icon-button", "aria-label": invited ? _("Answer later") : _("Close") };
  return h(
    "div",
    { class: "entry", "data-key": entry.id, "data-table": entry.id, "data-need": entry.need },
    h("img", { src: entry.cover, alt: "" }),
    h(
      "p",
      {},
      invited ? h("span", { class: "headline" }, title) : h("a", link, title),
      h("span", { class: "small" }, company(entry)),
      terms(entry, readAt),
      warning(entry, readAt),
    ),
    putOff ? h("button", { ...later, onclick: putOff }, icon("close")) : !invited && icon("next"),
    invited && answers(entry),
  );
}

setInterval(() => {
  for (const clock of findAll(".time-left[data-ends]"))
    render(clock, timeLeft(Number(clock.dataset.ends) - performance.now()));
  for (const line of findAll(".claim-warning"))
    render(line, claimWarning(Number(line.dataset.ends) - performance.now()));
}, 1000);
