// The form that opens a table from the home page.

import { guarded, post } from "../api.js";
import { find, render } from "../dom.js";
import { _ } from "../i18n.js";
import { ensurePlayer } from "../player.js";
import { recall, remember } from "../preferences.js";

const OPTION = "option.";

/** A game's card on the home page. Option, preset and pace fields hold JSON. */
export class NewTableForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.key = `choice.${form.dataset.game}`;
    for (const [name, value] of Object.entries(recall(this.key, {}))) this.#set(name, value);
    const wantedRated = this.#fields.rated;
    this.#show();
    // If the remembered "rated" is not available, unfold the options so that the player sees it.
    if (wantedRated && !this.#fields.rated) find("details", HTMLDetailsElement, form).open = true;
    form.addEventListener("change", ({ target }) => this.#changed(target));
    form.addEventListener(
      "submit",
      guarded((event) => this.#open(event.submitter?.dataset.company)),
    );
  }

  get #fields() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.form)));
  }

  get #options() {
    const chosen = Object.entries(this.#fields).filter(([name]) => name.startsWith(OPTION));
    return Object.fromEntries(
      chosen.map(([name, value]) => [name.slice(OPTION.length), JSON.parse(value)]),
    );
  }

  /** A value that the field no longer offers is passed over. @param {string} name @param {string} value */
  #set(name, value) {
    const field = this.form.elements.namedItem(name);
    if (field instanceof RadioNodeList) field.value = value;
    else if (field instanceof HTMLSelectElement) {
      if ([...field.options].some((option) => option.value === value)) field.value = value;
    } else if (field instanceof HTMLInputElement) {
      if (field.type === "checkbox") field.checked = true;
      else field.value = value;
    }
  }

  /** @param {EventTarget | null} field */
  #changed(field) {
    if (field instanceof HTMLInputElement && field.name === "preset") {
      for (const [name, value] of Object.entries(JSON.parse(field.value))) {
        this.#set(OPTION + name, JSON.stringify(value));
      }
    }
    this.#show();
    remember(this.key, this.#fields);
  }

  /** Options that match no preset are always shown unfolded. */
  #show() {
    const options = this.#options;
    const presets = [...this.form.querySelectorAll("input")].filter(
      ({ name }) => name === "preset",
    );
    for (const preset of presets) {
      const wanted = Object.entries(JSON.parse(preset.value));
      preset.checked = wanted.every(([name, value]) => options[name] === value);
    }
    const standard = presets.some(({ checked }) => checked);
    this.#showRated(standard);
    const { pace, rated, listed } = this.#fields;
    const unusual = (presets.length && !standard) || pace !== "null" || rated || listed;
    this.form.querySelector(".customised")?.toggleAttribute("hidden", !unusual);
  }

  /** The switch is off for a game that cannot be rated, and says why. @param {boolean} standard */
  #showRated(standard) {
    const rated = this.form.elements.namedItem("rated");
    if (!(rated instanceof HTMLInputElement)) return;
    const obstacles = [
      !standard && _("Only a standard version can be rated."),
      this.#fields.pace === "null" && _("A rated game needs a clock, so that it always ends."),
    ].filter(Boolean);
    rated.disabled = obstacles.length > 0;
    rated.checked &&= !rated.disabled;
    render(find(".rating-note", HTMLElement, this.form), obstacles.join(" "));
  }

  /** @param {string} [company] who takes the other seats: `bot`, `open` or `me` */
  async #open(company = "bot") {
    const { players, level, pace, rated, listed } = this.#fields;
    const others = Array(Number(players) - 1).fill(company === "bot" ? `bot:${level}` : company);
    await ensurePlayer();
    const table = await post("/api/tables", {
      game: this.form.dataset.game,
      options: this.#options,
      seats: ["me", ...others],
      pace: JSON.parse(pace),
      rated: company === "open" && Boolean(rated),
      public: company === "open" && Boolean(listed),
    });
    location.assign(`/t/${table.id}`);
  }
}
