// The form of `terms.html`, which quick match, challenges and new tables share.

import { guarded, post } from "/static/js/api.js";
import { find, findAll, render } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { ensurePlayer } from "/static/js/player.js";
import { recall, remember } from "/static/js/preferences.js";

/**
 * @typedef {object} Terms
 * @property {string} game
 * @property {string | null} preset
 * @property {Record<string, unknown>} options
 * @property {number} players
 * @property {unknown} pace
 * @property {boolean} rated
 * @property {boolean} listed
 */

export class TermsForm {
  /** Why the game cannot be rated, whatever is chosen in the form. */
  #unratable = "";

  /**
   * @param {ParentNode} root
   * @param {(terms: Terms, summary: string) => Promise<unknown>} chosen
   */
  constructor(root, chosen) {
    this.form = find("form.terms", HTMLFormElement, root);
    this.inputs = [...this.form.querySelectorAll("input")];
    /** @type {Record<string, string>} */
    const last = recall("terms", {});
    for (const input of this.inputs) {
      if (input.type === "radio") input.checked ||= last[input.name] === input.value;
      else if (input.name in last) input.checked = last[input.name] !== "";
    }
    this.#show();
    this.form.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      const value = target.checked ? target.value : "";
      remember("terms", { ...recall("terms", {}), [target.name]: value });
      this.#show();
    });
    const send = async (/** @type {SubmitEvent} */ { submitter }) => {
      const terms = this.#terms(JSON.parse(submitter?.getAttribute("value") ?? "null"));
      const words = [...this.#choices(), submitter?.dataset.words, ...this.#rating(terms.rated)];
      await ensurePlayer();
      await chosen(terms, words.join(" · "));
    };
    this.form.addEventListener("submit", guarded(send));
  }

  /** What is chosen, but for the pace. */
  get words() {
    return [...this.#choices(), ...this.#rating(Boolean(this.#picked("rated")))];
  }

  /** @param {string} reason empty if there is none */
  set unratable(reason) {
    this.#unratable = reason;
    this.#show();
  }

  get #game() {
    return this.#picked("game")?.value ?? "";
  }

  /** @param {string} name */
  #picked(name) {
    return this.inputs.find((input) => input.name === name && input.checked && !input.disabled);
  }

  /** @param {unknown} pace @returns {Terms} */
  #terms(pace) {
    const preset = this.#picked(`preset.${this.#game}`);
    return {
      game: this.#game,
      preset: preset?.value ?? null,
      options: JSON.parse(preset?.dataset.options ?? "{}"),
      players: Number(this.#picked(`players.${this.#game}`)?.value),
      pace,
      rated: pace !== null && Boolean(this.#picked("rated")),
      listed: Boolean(this.#picked("listed")),
    };
  }

  /** The game, and its version and number of players if they are not the usual ones. */
  #choices() {
    const [preset, players] = ["preset", "players"]
      .map((name) => this.#picked(`${name}.${this.#game}`))
      .map((input) => (input?.defaultChecked ? undefined : input));
    return [
      this.#picked("game")?.parentElement?.textContent ?? "",
      preset?.parentElement?.textContent ?? "",
      players ? ngettext("{n} player", "{n} players", Number(players.value)) : "",
    ].filter(Boolean);
  }

  /**
   * Guests cannot play rated games, so the summary does not mention rating.
   * @param {boolean} rated
   */
  #rating(rated) {
    if (!this.inputs.some(({ name }) => name === "rated")) return [];
    return [rated ? _("Rated") : _("Unrated")];
  }

  #show() {
    for (const part of findAll("[data-for]", this.form)) {
      part.toggleAttribute("disabled", part.dataset.for !== this.#game);
    }
    const rated = this.inputs.find(({ name }) => name === "rated");
    if (!rated) return;
    const standard = this.#picked(`preset.${this.#game}`);
    const obstacle =
      this.#unratable || (standard ? "" : _("Only a standard version can be rated."));
    rated.disabled = Boolean(obstacle);
    const on = Boolean(this.#picked("rated"));
    const note = obstacle || (on && _("A rated game needs a clock, so that it always ends."));
    render(find(".rating-note", HTMLElement, this.form), note);
    find(".pace em", HTMLElement, this.form).hidden = !on;
  }
}

/** Make every `data-challenge` button open the page's challenge dialog. */
export function offerChallenges() {
  const dialog = find("#challenge", HTMLDialogElement);
  let player = "";
  const form = new TermsForm(dialog, async ({ game, preset, pace, rated, listed }) => {
    const challenge = { player, game, preset, pace, rated, public: listed };
    location.assign(`/t/${(await post("/api/challenges", challenge)).id}`);
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const { challenge, name = "", unratable = "" } = target.closest("button")?.dataset ?? {};
    if (!challenge) return;
    player = challenge;
    render(find("h2", HTMLElement, dialog), _("Challenge {name}", { name }));
    form.unratable = unratable;
    dialog.showModal();
  });
}
