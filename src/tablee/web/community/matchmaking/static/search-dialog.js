// What a seeker sees: how long they have waited, who else is about, and the offer of a bot.

import { openDialog } from "/static/js/dialogs.js";
import { h, icon, render } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";

/** @typedef {import("./search.js").Offer} Offer */
/** @typedef {{accept: (offer: Offer) => void, playBots: () => void, closed: () => void}} Actions */

const TICK = 250;
/** The server counts whole seconds, so a smaller gap would only make the timer stutter. */
const DRIFT = 2;

export class SearchDialog {
  #timer = h("p", { role: "timer", "aria-label": _("Time waited") }, "0:00");
  #company = h("p", { class: "small" });
  #also = h("p", { class: "small", hidden: true });
  #botPromise = h("p", { class: "muted small" }, "\u00a0");
  #offers = h("div", { class: "stack search-offers", role: "status" });
  #bots = h("div", { class: "stack search-offers", role: "status" });
  #began = performance.now();
  #dialog;

  /** @param {import("./search.js").Request} request @param {Actions} actions */
  constructor({ wish, summary, guest, note }, actions) {
    this.players = wish.players;
    this.guest = guest;
    this.actions = actions;
    this.#dialog = openDialog(
      wish.players > 2 ? _("Looking for players…") : _("Looking for an opponent…"),
      h(
        "div",
        { class: "searching" },
        h("span", { class: "shuffling" }, h("i"), h("i"), h("i")),
        this.#timer,
        h("p", {}, h("strong", {}, summary)),
        note && h("p", { class: "small" }, note),
        this.#also,
        this.#company,
        this.#botPromise,
      ),
      this.#offers,
      this.#bots,
      h("button", { class: "button", "data-closes": true }, _("Cancel")),
    );
    this.#dialog.dataset.stays = "";
    const ticking = setInterval(() => this.#tick(), TICK);
    this.#dialog.addEventListener("close", () => {
      clearInterval(ticking);
      actions.closed();
    });
  }

  get open() {
    return this.#dialog.open;
  }

  get #waited() {
    return Math.floor((performance.now() - this.#began) / 1000);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {import("./search.js").Progress} progress */
  show({ waited, seekers, offers, offer_bot: offerBot, bot_after: botAfter }) {
    if (Math.abs(waited - this.#waited) >= DRIFT) this.#began = performance.now() - 1000 * waited;
    this.#tick();
    render(this.#company, this.#companyOf(seekers));
    const promise = _("If nobody comes within {seconds} seconds, you will be offered a bot.", {
      seconds: botAfter,
    });
    render(this.#botPromise, promise);
    if (offerBot && !this.#botPromise.hidden) this.#offerBots();
    render(
      this.#offers,
      offers.map((offer) => this.#card(offer)),
    );
  }

  /** @param {string} message */
  showTrouble(message) {
    render(this.#company, message);
  }

  /** @param {Offer[]} accepted */
  showAccepted(accepted) {
    this.#also.hidden = false;
    render(this.#offers);
    const terms = [...new Set(accepted.map(inWords))].join(" / ");
    render(this.#also, _("You will also play: {terms}", { terms }));
  }

  #tick() {
    const waited = this.#waited;
    render(this.#timer, `${Math.floor(waited / 60)}:${String(waited % 60).padStart(2, "0")}`);
  }

  /** @param {number} seekers */
  #companyOf(seekers) {
    if (seekers < 2) return null;
    if (seekers < this.players) {
      return _("{seekers} of {players} players are here.", { seekers, players: this.players });
    }
    return _("Others are waiting too. Players near your rating come first.");
  }

  /** @param {Offer} offer */
  #card(offer) {
    const { text, action, agreed } = this.#proposal(offer);
    const onclick = () => this.actions.accept(agreed);
    const button = action && h("button", { class: "button primary", onclick }, action);
    return h(
      "div",
      { class: "notice", "data-key": JSON.stringify(offer.wish) },
      h("p", {}, text),
      button,
    );
  }

  /** @param {Offer} offer @returns {{text: string, action?: string, agreed: Offer}} */
  #proposal(offer) {
    const { wish, seekers, differences } = offer;
    const others = { ...differences };
    delete others.rated;
    if (Object.keys(others).length > 0) {
      const text = ngettext(
        "Someone wants this game on other terms: {terms}",
        "{n} players want this game on other terms: {terms}",
        seekers,
        { terms: inWords(offer) },
      );
      if (!(wish.rated && this.guest))
        return { text, action: _("Accept these terms"), agreed: offer };
      const unrated = { wish: { ...wish, rated: false }, seekers, differences: others };
      return { text, action: _("Offer unrated"), agreed: unrated };
    }
    if (!wish.rated) {
      const text = ngettext(
        "Someone wants the same game, but unrated.",
        "{n} players want the same game, but unrated.",
        seekers,
      );
      return { text, action: _("Play unrated"), agreed: offer };
    }
    const text = ngettext(
      "Someone wants the same game, but rated. You will meet if they agree to play unrated.",
      "{n} players want the same game, but rated. You will meet if they agree to play unrated.",
      seekers,
    );
    return { text, action: this.guest ? undefined : _("Play rated"), agreed: offer };
  }

  #offerBots() {
    this.#botPromise.hidden = true;
    const words = _("You can keep waiting, or play an unrated game against the computer.");
    const button = { class: "button primary", onclick: this.actions.playBots };
    render(
      this.#bots,
      h(
        "div",
        { class: "notice" },
        h("p", {}, words),
        h("button", button, icon("bot"), _("Play a bot")),
      ),
    );
  }
}

/** @param {Offer} offer */
function inWords({ differences }) {
  return Object.values(differences).join(" · ");
}
