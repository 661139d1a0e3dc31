// The form of `terms.html`, which quick match, challenges and new tables share.

import { guarded, post } from "/static/js/api.js";
import { fill, find, findAll } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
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
 */

/** @param {ParentNode} root @param {(terms: Terms, summary: string) => Promise<unknown>} chosen */
export function onTerms(root, chosen) {
  const form = find("form.terms", HTMLFormElement, root);
  const inputs = [...form.querySelectorAll("input")];
  /** @param {string} name */
  const picked = (name) =>
    inputs.find((input) => input.name === name && input.checked && !input.disabled);
  const showGame = () => {
    for (const part of findAll("[data-for]", form)) {
      part.toggleAttribute("disabled", part.dataset.for !== picked("game")?.value);
    }
  };

  /** @type {Record<string, string>} */
  const last = recall("terms", {});
  for (const input of inputs) {
    if (input.type === "checkbox") input.checked = last[input.name] !== "";
    else if (last[input.name] === input.value) input.checked = true;
  }
  showGame();
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    remember("terms", {
      ...recall("terms", {}),
      [target.name]: target.checked ? target.value : "",
    });
    showGame();
  });

  const send = guarded(async (/** @type {SubmitEvent} */ { submitter }) => {
    const game = picked("game")?.value ?? "";
    const preset = picked(`preset.${game}`);
    const terms = {
      game,
      preset: preset?.value ?? null,
      options: JSON.parse(preset?.dataset.options ?? "{}"),
      players: Number(picked(`players.${game}`)?.value),
      pace: JSON.parse(submitter?.getAttribute("value") ?? "null"),
      rated: Boolean(picked("rated")),
    };
    const words = [picked("game")?.parentElement, submitter].map((part) =>
      part?.textContent?.trim(),
    );
    await ensurePlayer();
    await chosen(terms, [...words, ...(terms.rated ? [_("Rated")] : [])].join(" · "));
  });
  form.addEventListener("submit", send);
}

/** Make every `data-challenge` button open the page's challenge dialog. */
export function offerChallenges() {
  const dialog = find("#challenge", HTMLDialogElement);
  let player = "";
  for (const button of findAll("[data-challenge]")) {
    button.addEventListener("click", () => {
      const { challenge = "", name = "", kind } = button.dataset;
      player = challenge;
      fill(find("h2", HTMLElement, dialog), _("Challenge {name}", { name }));
      dialog.querySelector("[name=rated]")?.toggleAttribute("disabled", kind === "guest");
      dialog.showModal();
    });
  }
  onTerms(dialog, async ({ game, preset, pace, rated }) => {
    const table = await post("/api/challenges", { player, game, preset, pace, rated });
    location.assign(`/t/${table.id}`);
  });
}
