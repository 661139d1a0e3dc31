// The people and bots at a table, on the plates that boards place.

import { guarded } from "./api.js";
import { findAll, h, icon, render } from "./dom.js";
import { _, duration, ngettext } from "./i18n.js";
import { seatNames } from "./names.js";

/** @typedef {import("./table/types.js").Seat} Seat */
/** @typedef {{seats: Partial<Seat>[], turn: number | null} & Partial<Omit<import("./table/types.js").Table, "seats">>} Seating */

const LOW_TIME = 20_000;

/** A round mark in the seat's colour. @param {Partial<Seat>} seat @param {number} index @param {string} name */
export function avatar(seat, index, name) {
  const automatic = seat.kind === "bot" || seat.program || seat.lent;
  const mark = automatic
    ? icon("bot")
    : seat.gone === "deleted"
      ? icon("person")
      : [seat.name, seat.nickname].includes(name)
        ? [...name][0].toUpperCase()
        : (seat.number ?? index + 1);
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

/** How a seat was left, in a word or two. @param {Partial<Seat>} seat */
export function departureLabel({ left, cause }) {
  const labels = {
    resign: _("Resigned"),
    time: _("Out of time"),
    claim: _("Gone too long"),
    ban: _("Banned"),
    deletion: _("Left the site"),
    "no-show": _("Did not come"),
    removal: _("Removed"),
  };
  return left ? labels[cause ?? left] : "";
}

/** @param {Partial<Seat>} seat @returns {[string, string][]} an icon and its meaning */
function marks(seat) {
  /** @type {[unknown, string, string][]} */
  const all = [
    [seat.program, "bot", _("Bot")],
    [seat.left, "flag", departureLabel(seat)],
    [seat.lent, "bot", _("A bot is standing in")],
    [seat.stand_in, "again", _("A simpler bot stood in")],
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

/** Whether a seat has someone behind it whose card can be opened. @param {Partial<Seat>} seat */
export const hasCard = ({ player, gone }) => Boolean(player) && gone !== "deleted";

/** A player's card or, for the people at this device, their names. */
export const openCard = guarded(async (/** @type {number} */ index) => {
  const { seats, seat, hotseat, id = "" } = seating;
  const { player } = seats[index];
  if (hotseat && seat != null && seats[seat].player === player)
    await (await import("./table/nicknames.js")).askNames(id, seats, seat);
  else await (await import("./player-menu.js")).openPlayerMenu(player ?? "", id);
});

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
    const { status, hotseat, clock, absence, pace } = seating;
    const watched = seat.kind === "human" && status === "playing" && !hotseat && !seat.left;
    // For those at the table, any recent request counts as presence, since a program may have no
    // socket.
    const knowsContact = seating.seat != null && !pace?.days && !seat.lent;
    const here = knowsContact ? !absence?.away.includes(this.index) : seat.connected;
    // To a spectator, someone who hides their presence looks the same as someone who has gone.
    const away = !here && seating.seat != null;
    this.classList.toggle("to-move", seating.turn === this.index);
    const opener = {
      class: "seat-open",
      "aria-label": _("About {name}", { name }),
      onclick: () => openCard(this.index),
    };
    render(
      this,
      avatar(seat, this.index, name),
      h("bdi", { class: "seat-name ellipsis", title: name }, name),
      watched && here && labelled("presence", _("Connected")),
      watched && away && labelled("presence away", _("Away")),
      marks(seat).map(([picture, meaning]) => labelled("seat-mark", meaning, icon(picture))),
      // A bot's clock never runs.
      clock && seat.kind !== "bot" && !seat.left && this.#clock(),
      hasCard(seat) && h("button", opener),
    );
  }

  #clock() {
    const left = timeLeft(this.index);
    const states = [seating.clock?.running === this.index && "running", left < LOW_TIME && "low"];
    const className = ["clock", ...states].filter(Boolean).join(" ");
    return h("span", { class: className, role: "timer" }, duration(left));
  }
}

customElements.define("tablee-seat", SeatPlate);

setInterval(() => seating.clock?.running != null && showSeats(seating), 250);
