import { guarded } from "../api.js";
import { keepingFocus } from "../board.js";
import { fill, find, h, icon } from "../dom.js";
import { _, listed, ngettext } from "../i18n.js";
import { bindName, ensurePlayer } from "../player.js";
import { avatar, seatNames } from "../seats.js";

/** @typedef {import("./types.js").Table} Table */

/** @param {Table} table */
function heading({ seat, seats, host }) {
  const open = seats.filter(({ kind }) => kind === "open");
  const expected = open.flatMap(({ name }) => name ?? []);
  if (seat === null) {
    const name = seats.find(({ player }) => player && player === host)?.name;
    return name ? _("{name} invites you to play", { name }) : _("You are invited to play");
  }
  if (expected.length === open.length)
    return _("Waiting for {names} to accept", { names: listed(expected) });
  return ngettext("Waiting for {n} more player", "Waiting for {n} more players", open.length);
}

/** Why a table closed before its game began. @param {Table} table */
export function closure({ aborted }) {
  if (aborted === "declined") return _("The invitation was declined.");
  if (aborted === "expired") return _("Nobody came in time.");
  return _("This game was called off before it began.");
}

export class WaitingRoom {
  #named = false;

  /** @param {import("./connection.js").Connection} connection @param {number[]} playerCounts */
  constructor(connection, playerCounts) {
    this.connection = connection;
    this.playerCounts = playerCounts;
    find("#join").addEventListener(
      "submit",
      guarded(() => this.#join()),
    );
    find("#start").addEventListener(
      "click",
      guarded(() => connection.ask("start")),
    );
    find("#leave").addEventListener(
      "click",
      guarded(() => connection.ask("leave").then(() => location.assign("/"))),
    );
  }

  async #join() {
    await ensurePlayer();
    // The socket must learn who this is, even if someone else took the last seat.
    await this.connection.ask("join").finally(() => this.connection.socket.reconnect());
  }

  /** @param {Table} table */
  show(table) {
    const seated = table.seat !== null;
    const hosting = table.seat !== null && table.seats[table.seat].player === table.host;
    const present = table.seats.filter(({ kind }) => kind !== "open").length;
    fill(find("#room h2"), heading(table));
    find("#join").hidden = seated;
    find("#leave").hidden = !seated;
    find("#invitation").classList.toggle("secondary", !hosting);
    find("#invitation").hidden =
      !seated || table.seats.every(({ kind, player }) => kind !== "open" || player);
    fill(find("#leave"), hosting ? _("Close the table") : _("Leave the table"));
    find("#start").hidden = !hosting || !this.playerCounts.includes(present);
    fill(find("#start"), ngettext("Start with {n} player", "Start with {n} players", present));
    find("#bot-level").hidden = !hosting || table.rated;

    const list = find("#seats");
    const rows = table.seats.map((_seat, index) => this.#row(table, index, hosting));
    keepingFocus(list, () => fill(list, rows));
    if (!seated && !this.#named) guarded(() => bindName(find("#join input", HTMLInputElement)))();
    this.#named ||= !seated;
  }

  /** @param {Table} table @param {number} index @param {boolean} hosting */
  #row(table, index, hosting) {
    const seat = table.seats[index];
    const name = seatNames(table.seats)[index];
    if (seat.kind !== "open") {
      return h(
        "li",
        {},
        avatar(seat, index, name),
        h("bdi", { class: "grow" }, name),
        seat.program && h("span", { class: "badge" }, _("Bot")),
        index === table.seat && h("span", { class: "badge" }, _("You")),
        seat.player && seat.player === table.host && h("span", { class: "badge" }, _("Host")),
        seat.kind === "human" && !seat.connected && h("span", { class: "badge" }, _("Away")),
      );
    }
    const level = () => find("#bot-level select", HTMLSelectElement).value;
    const onclick = guarded(() => this.connection.ask(`seats/${index}/bot`, { level: level() }));
    return h(
      "li",
      {},
      h("span", { class: "avatar vacant", "aria-hidden": true }),
      h(
        "span",
        { class: "grow muted" },
        seat.name ? _("Kept for {name}", { name: seat.name }) : _("Free seat"),
      ),
      hosting &&
        !table.rated &&
        h(
          "button",
          { class: "button small", "data-key": index, onclick },
          icon("bot"),
          _("Add a bot"),
        ),
    );
  }
}
