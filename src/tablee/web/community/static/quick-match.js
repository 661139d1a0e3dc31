// <tablee-quick-match>: one click on a pace, and a wait that ends at a table.

import { ApiError, api, post } from "/static/js/api.js";
import { openDialog } from "/static/js/dialogs.js";
import { fill, h, icon } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { fetchPart } from "./parts.js";
import { onEvent } from "/static/js/stream.js";
import { onTerms } from "./terms.js";

/** @typedef {Omit<import("./terms.js").Terms, "options">} Wish */

const ASK_EVERY = 2000;

class Search {
  #status = h("p", { class: "muted small" }, "\u00a0");
  #offer = h("div", { class: "stack", role: "status" });
  #options = {};
  #withBots = false;
  #wake = () => {};

  /** @param {Wish} terms @param {string} summary */
  constructor(terms, summary) {
    this.terms = terms;
    this.dialog = openDialog(
      terms.players > 2 ? _("Looking for players…") : _("Looking for an opponent…"),
      h(
        "div",
        { class: "searching" },
        h("span", { class: "shuffling" }, h("i"), h("i"), h("i")),
        h("p", {}, summary),
        this.#status,
      ),
      this.#offer,
      h("button", { class: "button", "data-closes": true }, _("Cancel")),
    );
    this.dialog.dataset.stays = "";
    this.dialog.addEventListener("close", () => this.#wake());
  }

  /** @returns {Promise<string | null>} the table to go to, or null if the player gave up */
  async run() {
    const stopListening = onEvent(({ type }) => type === "table" && this.#wake());
    const leave = () => fetch("/api/match", { method: "DELETE", keepalive: true });
    addEventListener("pagehide", leave);
    try {
      // One request at a time, so that no late one can start the search again after it has ended.
      while (this.dialog.open && !this.#withBots) {
        const woken = new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, ASK_EVERY);
        });
        const table = await this.#ask();
        if (table) return table;
        await woken;
      }
      const { table } = await api("DELETE", "/api/match");
      return table ?? (this.#withBots ? await this.#seatBots() : null);
    } finally {
      stopListening();
      removeEventListener("pagehide", leave);
      this.dialog.close();
    }
  }

  async #ask() {
    const { game, preset, players, pace, rated } = this.terms;
    try {
      const search = await api("PUT", "/api/match", { game, preset, players, pace, rated });
      const company = ngettext(
        "{n} player is looking for this game",
        "{n} players are looking for this game",
        search.seekers,
      );
      fill(this.#status, search.seekers > 1 ? company : _("Players near your rating come first."));
      if (search.offer_bot && !this.#offer.hasChildNodes()) this.#offerBots();
      this.#options = search.options;
      return search.table;
    } catch (error) {
      if (!(error instanceof ApiError && [0, 503].includes(error.status))) throw error;
      fill(this.#status, error.message);
      return null;
    }
  }

  #offerBots() {
    const onclick = () => {
      this.#withBots = true;
      this.#wake();
    };
    fill(
      this.#offer,
      h(
        "p",
        { class: "notice" },
        _("Nobody yet. You can keep waiting, or play an unrated game against the computer."),
      ),
      h("button", { class: "button primary", onclick }, icon("bot"), _("Play a bot")),
    );
  }

  async #seatBots() {
    const { game, players, pace } = this.terms;
    const seats = ["me", ...Array(players - 1).fill("bot:medium")];
    return (await post("/api/tables", { game, options: this.#options, pace, seats })).id;
  }
}

/** @param {Wish} wish @param {string} summary the same in words */
export async function findGame(wish, summary) {
  const table = await new Search(wish, summary).run();
  if (table) location.assign(`/t/${table}`);
}

class QuickMatch extends HTMLElement {
  async connectedCallback() {
    const part = this.querySelector("form")
      ? null
      : await fetchPart("quick-match").catch(() => null);
    if (part) fill(this, [...part.children]);
    if (!this.querySelector("form")) return;
    onTerms(this, findGame);
  }
}

customElements.define("tablee-quick-match", QuickMatch);
