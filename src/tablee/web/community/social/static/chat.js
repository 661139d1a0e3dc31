// <tablee-chat table="ID">. It sends a bubbling `unread` event when someone else has written.

import { get, guarded, post } from "/static/js/api.js";
import { h, icon, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { ensurePlayer } from "/static/js/player.js";
import "/community/static/parts.js";
import { follow, me, onEvent, refresher } from "/static/js/stream.js";

/** As many as the server gives. */
const LINES_SHOWN = 100;

/** @typedef {{number: number, player: import("/static/js/player.js").Player, text: string}} Line */

class Chat extends HTMLElement {
  #table = "";
  /** @type {number | undefined} */
  #lastNumber;
  /** @type {Line[]} */
  #lines = [];
  /** Lines that arrived on the stream during the last fetch, which may lack them. @type {Line[]} */
  #latest = [];
  #canRead = true;
  #log = h("div", {
    class: "chat-lines",
    role: "log",
    tabindex: 0,
    "aria-label": _("Messages"),
    "data-empty": _("No messages yet."),
  });
  #phrases = h("div", { class: "chat-phrases", role: "group", "aria-label": _("Quick phrases") });
  #input = h("input", {
    maxlength: 300,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": _("Message"),
    placeholder: _("Message"),
  });
  #silence = h(
    "p",
    { class: "muted small", hidden: true },
    _("Spectators can write once the game is over."),
  );
  #form = h(
    "form",
    { class: "inline-form", onsubmit: guarded(() => this.#sendTyped()) },
    this.#input,
    h("button", { class: "button primary", "aria-label": _("Send") }, icon("next")),
  );

  #refresh = refresher(async () => {
    this.#latest = [];
    const chat = await get(`/api/tables/${this.#table}/chat`);
    this.#canRead = chat.can_read;
    this.#form.hidden = this.#phrases.hidden = !chat.can_write;
    this.#silence.hidden = chat.can_write || !chat.can_read;
    this.#log.dataset.empty = chat.can_read
      ? _("No messages yet.")
      : chat.sealed
        ? _("This deal is secret until all have played it.")
        : _("The chat of a finished game is for those who played or wrote in it.");
    this.#showPhrases(chat.phrases);
    await this.#showLines([...chat.lines, ...this.#latest]);
  });

  connectedCallback() {
    if (this.#table) return;
    this.#table = this.getAttribute("table") ?? "";
    this.append(this.#log, this.#phrases, this.#form, this.#silence);
    // The log has no height while its tab is hidden, and must open on the last line.
    new ResizeObserver(() => this.#log.scrollTo(0, this.#log.scrollHeight)).observe(this.#log);
    onEvent(({ type, line, opening }) => {
      if (line) this.#add(line);
      else if (type === "chat" || (type === "sync" && !opening)) this.#refresh();
    });
    document.addEventListener("tablee-relation", this.#refresh);
    follow(`lines:${this.#table}`);
  }

  /** @param {Line} line */
  #add(line) {
    this.#latest = [...this.#latest, line].slice(-LINES_SHOWN);
    // Someone who has just written in a finished game's chat has become one of its readers.
    if (this.#canRead) this.#showLines([...this.#lines, line]);
    else this.#refresh();
  }

  /** @param {{text: string} | {phrase: string}} words */
  async #say(words) {
    await ensurePlayer();
    await post(`/api/tables/${this.#table}/chat`, words);
    this.#refresh();
  }

  async #sendTyped() {
    const text = this.#input.value;
    if (!text.trim()) return;
    await this.#say({ text });
    // Keep whatever was typed while the message was on its way.
    if (this.#input.value.startsWith(text))
      this.#input.value = this.#input.value.slice(text.length);
  }

  /** @param {Record<string, string>} phrases */
  #showPhrases(phrases) {
    const buttons = Object.entries(phrases).map(([phrase, text]) =>
      h("button", { onclick: guarded(() => this.#say({ phrase })) }, text),
    );
    render(this.#phrases, buttons);
  }

  /** Lines that are there already stay put, so that screen readers say only the new ones.
   * @param {Line[]} known in any order, and some perhaps twice */
  async #showLines(known) {
    const eachOnce = new Map(known.map((line) => [line.number, line]));
    this.#lines = [...eachOnce.values()].sort((a, b) => a.number - b.number).slice(-LINES_SHOWN);
    const myId = (await me())?.id;
    const lines = this.#lines;
    const newest = this.#log.lastElementChild;
    render(
      this.#log,
      lines.map((line) => this.#line(line, line.player.id === myId)),
    );
    if (this.#log.lastElementChild !== newest) this.#log.scrollTo(0, this.#log.scrollHeight);
    const seen = this.#lastNumber ?? Infinity;
    if (lines.some(({ number, player }) => number > seen && player.id !== myId)) {
      this.dispatchEvent(new Event("unread", { bubbles: true }));
    }
    this.#lastNumber = Math.max(this.#lastNumber ?? 0, lines.at(-1)?.number ?? 0);
  }

  /** @param {Line} line @param {boolean} mine */
  #line({ number, player, text }, mine) {
    const onclick = guarded(async () => {
      const { openPlayerMenu } = await import("/static/js/player-menu.js");
      await openPlayerMenu(player.id, this.#table);
    });
    const mark = { guest: _("Guest"), program: _("Bot") }[player.kind];
    const speaker = mine
      ? h("span", { class: "visually-hidden" }, player.name)
      : h(
          "button",
          { class: "speaker", onclick, title: _("Mute, block or report") },
          h("bdi", {}, player.name),
          mark && h("span", { class: "muted" }, mark),
        );
    return h(
      "p",
      { class: mine ? "chat-line mine" : "chat-line", "data-key": number },
      speaker,
      " ",
      h("bdi", {}, text),
    );
  }
}

customElements.define("tablee-chat", Chat);
