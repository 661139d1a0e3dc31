// A table before its game starts: seats, invitations and joining.

import { api, guarded } from "../api.js";
import { keepingFocus } from "../kit/gestures.js";
import { confirmed } from "../dialogs.js";
import { find, h, icon, render } from "../dom.js";
import { flash } from "../page/flash.js";
import { _, listed, ngettext } from "../i18n.js";
import { bindName, currentPlayer, ensurePlayer } from "../player.js";
import { seatNames } from "../names.js";
import { avatar, openCard } from "../seats.js";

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

export class WaitingRoom {
  #named = false;

  /**
   * @param {import("./connection.js").Connection} connection @param {number[]} playerCounts
   * @param {Set<string | null>} blocked the players whom this one blocks
   */
  constructor(connection, playerCounts, blocked) {
    this.connection = connection;
    this.playerCounts = playerCounts;
    this.blocked = blocked;
    document.addEventListener("tablee-relation", () => {
      if (connection.table?.status === "waiting") this.show(connection.table);
    });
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
      guarded(() => this.#leave()),
    );
  }

  async #leave() {
    const { table } = this.connection;
    if (!table) return;
    const me = await currentPlayer();
    const closing = me?.id === table.host;
    const detail = _("Its link will stop working, and anyone who is waiting here will be told.");
    if (closing && !(await confirmed(_("Close this table?"), detail, _("Close the table")))) return;
    await this.connection.ask("leave");
    if (closing) flash(_("The table is closed."));
    else flash(table.seat === null ? _("You have declined.") : _("You have left the table."));
    location.assign("/");
  }

  async #join() {
    await ensurePlayer();
    // Reconnect as the new player, even if someone else took the last seat.
    await this.connection.ask("join").finally(() => this.connection.socket.reconnect());
  }

  /** @param {Table} table */
  show(table) {
    const seated = table.seat !== null;
    const hosting = table.seat !== null && table.seats[table.seat].player === table.host;
    const present = table.seats.filter(({ kind }) => kind !== "open").length;
    const unwanted = seated ? null : table.seats.find(({ player }) => this.blocked.has(player));
    render(
      find("#room h2"),
      unwanted ? _("You have blocked {name}", { name: unwanted.name ?? "" }) : heading(table),
    );
    find("#blocking").hidden = !unwanted;
    find("#join").hidden = seated || Boolean(unwanted);
    find("#leave").hidden = !seated;
    if (!seated) guarded(() => this.#offerDecline(table))();
    find("#invitation").classList.toggle("secondary", !hosting);
    find("#invitation").hidden =
      !seated || table.seats.every(({ kind, player }) => kind !== "open" || player);
    render(find("#leave"), hosting ? _("Close the table") : _("Leave the table"));
    find("#start").hidden = !hosting || !this.playerCounts.includes(present);
    render(find("#start"), ngettext("Start with {n} player", "Start with {n} players", present));
    const challenge = table.seats.length === 2 && table.seats.every(({ player }) => player);
    find("#bot-level").hidden = !hosting || table.rated || challenge;

    const list = find("#seats");
    const rows = table.seats.map((_seat, index) => this.#row(table, index, hosting));
    keepingFocus(list, () => render(list, rows));
    if (!seated && !this.#named) guarded(() => bindName(find("#join input", HTMLInputElement)))();
    this.#named ||= !seated;
  }

  /** @param {Table} table */
  async #offerDecline(table) {
    const me = await currentPlayer();
    if (
      table !== this.connection.table ||
      !table.seats.some(({ player }) => me && player === me.id)
    )
      return;
    find("#leave").hidden = false;
    render(find("#leave"), _("Decline"));
  }

  /** @param {Table} table @param {number} index @param {boolean} hosting */
  #row(table, index, hosting) {
    const seat = table.seats[index];
    const name = seatNames(table.seats)[index];
    if (seat.kind !== "open") {
      const remove = guarded(() => api("DELETE", `${this.connection.path}/seats/${index}/bot`));
      // Only those who are seated are told of a player who hides their presence.
      const away = table.seat !== null && seat.kind === "human" && !seat.connected;
      const about = {
        class: "grow sitter-name",
        "data-key": index,
        onclick: () => openCard(index),
      };
      return h(
        "li",
        {},
        avatar(seat, index, name),
        seat.player ? h("button", about, h("bdi", {}, name)) : h("bdi", { class: "grow" }, name),
        seat.program && h("span", { class: "badge" }, _("Bot")),
        index === table.seat && h("span", { class: "badge" }, _("You")),
        seat.player && seat.player === table.host && h("span", { class: "badge" }, _("Host")),
        away && h("span", { class: "badge" }, _("Away")),
        hosting &&
          seat.kind === "bot" &&
          h("button", { class: "button small", "data-key": index, onclick: remove }, _("Remove")),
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
        seat.name ? _("Reserved for {name}", { name: seat.name }) : _("Free seat"),
      ),
      hosting &&
        !table.rated &&
        !(seat.player && table.seats.length === 2) &&
        h(
          "button",
          { class: "button small", "data-key": index, onclick },
          icon("bot"),
          _("Add a bot"),
        ),
    );
  }
}
