// The end of a game: who won, how the score adds up, and the rematch.

import { guarded } from "../api.js";
import { fill, find, h } from "../dom.js";
import { _, listed, points } from "../i18n.js";
import { avatar, seatNames } from "../seats.js";
import { sound } from "../sounds.js";
import { setNotice } from "../stage/notices.js";

/** @typedef {import("./types.js").Table} Table */

/** @param {Table} table */
const iWon = ({ seat, winners, hotseat }) =>
  !hotseat && seat !== null && Boolean(winners?.includes(seat));

/** @param {Table} table */
export function verdict(table) {
  const winners = (table.winners ?? []).map((seat) => seatNames(table.seats)[seat]);
  if (winners.length > 1) return _("{names} share the win", { names: listed(winners) });
  return iWon(table) ? _("You win!") : _("{name} wins", { name: winners[0] });
}

/** @param {Table} table */
function circumstances({ view, seats, practice }) {
  const departures = view.left.map(({ seat, reason }) => {
    const name = seatNames(seats)[seat];
    return reason === "time"
      ? _("{name} ran out of time.", { name })
      : _("{name} resigned.", { name });
  });
  return [...departures, ...(practice ? [_("This was a practice game.")] : [])].join(" ");
}

/** @param {Table} table */
function standings({ seats, scores, winners, tally }) {
  const names = seatNames(seats);
  const won = (/** @type {number} */ seat) => Number(winners?.includes(seat));
  const order = [...seats.keys()];
  // Two players stay in seat order, like the breakdown below; more need ranking.
  if (order.length > 2)
    order.sort((a, b) => won(b) - won(a) || (scores?.[b] ?? 0) - (scores?.[a] ?? 0));
  const heading = (/** @type {string} */ text) => h("th", { scope: "col", class: "number" }, text);
  const rows = order.map((seat) =>
    h(
      "tr",
      { class: won(seat) ? "winner" : null },
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "who" },
          avatar(seats[seat], seat, names[seat]),
          h("bdi", {}, names[seat]),
        ),
      ),
      h("td", { class: "number score" }, points(scores?.[seat] ?? 0)),
      h("td", { class: "number tally" }, tally[seat] ?? 0),
    ),
  );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, _("Player")),
    heading(_("Score")),
    heading(_("Games won")),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

export class Ending {
  #dialog = find("#ending", HTMLDialogElement);
  #seen = false;

  /** @param {import("./connection.js").Connection} connection @param {import("../board.js").Board} board */
  constructor(connection, board) {
    this.board = board;
    this.rematch = guarded(async () =>
      location.assign(`/t/${(await connection.ask("rematch")).id}`),
    );
    find("#rematch").addEventListener("click", this.rematch);
  }

  /** @param {Table} table @param {boolean} justEnded */
  show(table, justEnded) {
    const seated = table.seat !== null;
    const again = table.rematch ? _("Join the rematch") : _("Rematch");
    fill(find("#ending h2"), verdict(table));
    fill(find("#circumstances"), circumstances(table));
    fill(find("#standings"), standings(table));
    fill(find("#rematch span"), again);
    find("#rematch").hidden = !seated;
    find("#rematch-offered").hidden = !seated || !table.rematch;
    this.#dialog.classList.toggle("won", iWon(table) || table.hotseat);

    const actions = [
      { label: _("See the result"), primary: false, run: () => this.#dialog.showModal() },
    ];
    if (seated) actions.unshift({ label: again, primary: true, run: this.rematch });
    setNotice("over", { title: verdict(table), text: "", actions });
    if (!this.#seen) this.#open(table, justEnded);
  }

  /** @param {Table} table @param {boolean} justEnded */
  #open(table, justEnded) {
    this.#seen = true;
    const summary = this.board.scene && this.board.summary(this.board.scene);
    fill(find("#summary"), summary);
    if (table.rated) find("#standings").after(h("tablee-rating-change", { table: table.id }));
    if (justEnded) sound(iWon(table) ? "win" : "end");
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#dialog.showModal();
  }
}
