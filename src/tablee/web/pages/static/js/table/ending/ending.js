// The end of a game: who won and why, how the score adds up, and what to play next.

import { guarded, post } from "../../api.js";
import { find, findAll, h, render } from "../../dom.js";
import { _ } from "../../i18n.js";
import { headline } from "../../inbox/card.js";
import { latestEntries, onInbox, readInbox } from "../../inbox/entries.js";
import { sound } from "../../alerts/sounds.js";
import { setNotice } from "../../stage/notices.js";
import { suggestLevel } from "./next-level.js";
import { countUp, laurels, standings } from "./standings.js";
import { isContest } from "../stakes.js";
import { circumstances, finishingOrder, iWon, verdict } from "../story.js";

/** @import { Table } from "../types.js" */

/** Look for a stranger, on the terms of this table. @param {Table} table @param {Search} search */
async function findOpponent({ game, seats, pace, rated }, { preset, summary }) {
  const { findGame } = await import("/community/static/matchmaking/quick-match.js");
  await findGame({ game, preset, players: seats.length, pace, rated }, summary);
}

/** @typedef {{preset: string | null, summary: string}} Search */

export class Ending {
  #dialog = find("#ending", HTMLDialogElement);
  #seen = false;
  /** How far the scores have counted up, from 0 to 1. */
  #counted = 1;

  /**
   * @param {import("../connection.js").Connection} connection
   * @param {import("../../board.js").Board} board @param {Search} search
   * @param {Set<string | null>} blocked the players whom this one blocks
   */
  constructor(connection, board, search, blocked) {
    this.board = board;
    this.blocked = blocked;
    this.rematch = guarded(async () =>
      location.assign(`/t/${(await connection.ask("rematch")).id}`),
    );
    this.newOpponent = guarded(
      async () => connection.table && findOpponent(connection.table, search),
    );
    find("#rematch").addEventListener("click", this.rematch);
    for (const button of findAll("#new-opponent, #closed button"))
      button.addEventListener("click", this.newOpponent);
    find("#rematch-offered button").addEventListener(
      "click",
      guarded(() => post(`/api/tables/${connection.table?.rematch}/leave`)),
    );
    const refresh = () => this.#seen && connection.table && this.show(connection.table, false);
    onInbox(refresh);
    document.addEventListener("tablee-relation", refresh);
  }

  /** @param {Table} table @param {boolean} justEnded */
  show(table, justEnded) {
    // A contest leads to its results. In a tournament, a new game would delay the next round too.
    const [free, over] = [table.seat !== null && !isContest(table), table.status === "over"];
    const next = latestEntries().find(({ id }) => id === table.rematch);
    const unwanted = table.seats.some(({ gone, player }) => gone || this.blocked.has(player));
    const offer = next?.need === "rematch" && !unwanted ? headline(next) : "";
    const again = offer ? _("Accept the rematch") : next ? _("Go to the rematch") : _("Rematch");
    const mayRematch = free && over && !unwanted;
    const maySeek = free && !table.hotseat;
    render(find("#ending h2"), verdict(table));
    render(find("#circumstances"), circumstances(table));
    render(find("#laurels"), over && laurels(table));
    this.#showStandings(table);
    render(find("#rematch span"), again);
    render(find("#rematch-offered span"), offer);
    find("#rematch-offered").hidden = !offer;
    find("#rematch").hidden = !mayRematch;
    find("#new-opponent").hidden = !maySeek;
    find("#new-opponent").classList.toggle("primary", !mayRematch);
    for (const link of findAll("#review, #save")) link.hidden = !over || table.sealed;
    for (const button of findAll("[data-send-deal]"))
      button.hidden = !over || table.sealed || table.seat === null;
    find("#still-sealed").hidden = !over || !table.sealed;
    this.#dialog.classList.toggle("won", iWon(table) || (table.hotseat && over));

    const toTournament = () => location.assign(`/tournaments/${table.tournament}`);
    const actions = [
      table.tournament !== null && { label: _("Tournament"), primary: true, run: toTournament },
      ...findAll("#to-results").map((link) => ({
        label: link.textContent ?? "",
        primary: true,
        run: () => link.click(),
      })),
      mayRematch && { label: again, primary: true, run: this.rematch },
      !mayRematch && maySeek && { label: _("New opponent"), primary: true, run: this.newOpponent },
      { label: over ? _("See the result") : _("See why"), run: () => this.#dialog.showModal() },
    ];
    setNotice("over", {
      title: verdict(table),
      text: offer,
      actions: actions.filter((action) => action !== false),
    });
    if (!this.#seen) this.#open(table, justEnded);
  }

  /** @param {Table} table */
  #showStandings(table) {
    const order = finishingOrder(table);
    render(find("#standings"), table.status === "over" && standings(table, order, this.#counted));
  }

  /** @param {Table} table @param {boolean} justEnded */
  #open(table, justEnded) {
    this.#seen = true;
    if (table.status === "over") {
      render(find("#summary"), this.board.scene && this.board.summary(this.board.scene));
      if (!isContest(table)) suggestLevel(table);
      const deal = this.#dialog.dataset.sentDeal;
      if (deal && table.seat !== null)
        find("#circumstances").before(h("tablee-score-to-beat", { deal }));
      if (table.rated) find("#standings").after(h("tablee-rating-change", { table: table.id }));
    }
    // The inbox must learn of the end here, or the next page would announce it.
    if (justEnded) readInbox();
    this.#dialog.classList.toggle("fresh", justEnded);
    if (justEnded)
      countUp((counted) => {
        this.#counted = counted;
        this.#showStandings(table);
      });
    if (justEnded) sound(iWon(table) ? "win" : "end");
    // Close the other dialogs, except one in which a report is being written.
    for (const dialog of document.querySelectorAll("dialog")) {
      if (!dialog.querySelector("textarea")) dialog.close();
    }
    this.#dialog.showModal();
  }
}
