// The people and bots at a table: their names, and the plates that boards place.

import { fill, findAll, h, icon } from "./dom.js";
import { _, ngettext } from "./i18n.js";

/** @typedef {import("./table/types.js").Seat} Seat */
/** @typedef {{seats: Partial<Seat>[], turn: number | null} & Partial<Omit<import("./table/types.js").Table, "seats">>} Seating */

const LOW_TIME = 20_000;

/** @param {string | null | undefined} level */
export function botName(level) {
  /** @type {Record<string, string>} */
  const names = {
    easy: _("Easy bot"),
    medium: _("Medium bot"),
    expert: _("Expert bot"),
    random: _("Random bot"),
  };
  return names[level ?? ""] ?? _("Bot");
}

/** A name for each seat, all different. @param {Partial<Seat>[]} seats */
export function seatNames(seats) {
  const names = seats.map(({ kind, level, name, player }, index) => {
    if (kind === "bot") return botName(level);
    const sharesDevice = player && seats.findIndex((other) => other.player === player) < index;
    return name && !sharesDevice ? name : _("Player {n}", { n: index + 1 });
  });
  return names.map((name, index) => {
    const twins = names.flatMap((other, at) => (other === name ? [at] : []));
    return twins.length > 1 ? `${name} ${twins.indexOf(index) + 1}` : name;
  });
}

/** A round mark in the seat's colour. @param {Partial<Seat>} seat @param {number} index @param {string} name */
export function avatar(seat, index, name) {
  const automatic = seat.kind === "bot" || seat.program || seat.lent;
  const mark = automatic
    ? icon("bot")
    : name === seat.name
      ? [...name][0].toUpperCase()
      : index + 1;
  return h(
    "span",
    { class: "avatar", "--seat": `var(--seat-${index % 6})`, "aria-hidden": true },
    mark,
  );
}

/** @type {Seating} */
let seating = { seats: [], turn: null };
let receivedAt = 0;

/** Bring every plate up to date. @param {Seating} table */
export function showSeats(table) {
  if (table.clock !== seating.clock) receivedAt = performance.now();
  seating = table;
  for (const plate of findAll("tablee-seat")) if (plate instanceof SeatPlate) plate.draw();
}

/** @param {number} index */
function timeLeft(index) {
  const { remaining = [], running = null } = seating.clock ?? {};
  return Math.max(0, remaining[index] - (running === index ? performance.now() - receivedAt : 0));
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const hours = Math.round(seconds / 3600);
  if (hours >= 48) return ngettext("{n} day", "{n} days", Math.round(hours / 24));
  if (hours > 3) return ngettext("{n} hour", "{n} hours", hours);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Partial<Seat>} seat @returns {[string, string][]} an icon and its meaning */
function marks(seat) {
  /** @type {[unknown, string, string][]} */
  const all = [
    [seat.program, "bot", _("Bot")],
    [seat.left === "resign", "flag", _("Resigned")],
    [seat.left === "time", "flag", _("Out of time")],
    [seat.lent, "bot", _("A bot is standing in")],
    [seat.hints, "hint", ngettext("{n} hint used", "{n} hints used", seat.hints ?? 0)],
  ];
  return all.filter(([applies]) => applies).map(([, picture, meaning]) => [picture, meaning]);
}

/** @param {string} className @param {string} meaning @param {Node | null} [picture] */
function labelled(className, meaning, picture = null) {
  return h(
    "span",
    { class: className, role: "img", title: meaning, "aria-label": meaning },
    picture,
  );
}

class SeatPlate extends HTMLElement {
  static observedAttributes = ["seat"];

  get index() {
    return Number(this.getAttribute("seat"));
  }

  connectedCallback() {
    this.draw();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.draw();
  }

  draw() {
    const seat = seating.seats[this.index];
    if (!seat) return;
    const name = seatNames(seating.seats)[this.index];
    const watched = seat.kind === "human" && seating.status === "playing" && !seating.hotseat;
    this.classList.toggle("to-move", seating.turn === this.index);
    fill(
      this,
      avatar(seat, this.index, name),
      h("bdi", { class: "seat-name", title: name }, name),
      watched &&
        (seat.connected
          ? labelled("presence", _("Connected"))
          : labelled("presence away", _("Away"))),
      marks(seat).map(([picture, meaning]) => labelled("seat-mark", meaning, icon(picture))),
      seating.clock && h("span", { class: "clock", role: "timer" }),
    );
    this.tick();
  }

  tick() {
    const clock = this.querySelector(".clock");
    if (!clock) return;
    const left = timeLeft(this.index);
    clock.textContent = clockText(left);
    clock.classList.toggle("running", seating.clock?.running === this.index);
    clock.classList.toggle("low", left < LOW_TIME);
  }
}

customElements.define("tablee-seat", SeatPlate);

setInterval(() => {
  if (seating.clock?.running == null) return;
  for (const plate of findAll("tablee-seat")) if (plate instanceof SeatPlate) plate.tick();
}, 250);
