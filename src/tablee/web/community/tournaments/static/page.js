// What players and the organiser can do on a tournament's page.

import { guarded, post } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { find, findAll, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { readInbox } from "/static/js/inbox/entries.js";
import { ensurePlayerCalled } from "/static/js/player.js";
import { recall } from "/static/js/preferences.js";
import "/static/js/sharing.js";
import { onSubmit } from "/community/static/forms.js";
import { askPlaces } from "./correction.js";
import { accept, confirm, report, settle } from "./in-person.js";
import { id, live, query, redraw } from "./live.js";

/** @param {string} action @param {unknown} [body] */
const ask = (action, body) => post(`/api/tournaments/${id}/${action}`, body);

const mayCancel = () =>
  confirmed(
    _("End this tournament for good?"),
    _("Nobody wins it. Its games are called off, except rated ones that are under way."),
    _("End it"),
  );

/** @type {Record<string, (button: HTMLElement) => Promise<unknown>>} */
const actions = {
  join: () => ask("join").then(readInbox),
  accept,
  confirm,
  report,
  settle,
  bringBack: ({ dataset: { name } }) => ask("add", { name }),
  pause: () => ask("pause"),
  resume: () => ask("resume"),
  async keep({ dataset: { last }, textContent }) {
    const detail = last
      ? _("These standings become the final results.")
      : _(
          "Those who are away sit out until they say that they are back. If too few are left, the tournament ends.",
        );
    if (await confirmed(_("Keep the forfeits?"), detail, textContent ?? "", "primary"))
      await ask("keep-forfeits");
  },
  async start() {
    const detail = _("Everyone who has entered is paired at once, whether or not they are here.");
    if (await confirmed(_("Start the first round?"), detail, _("Start now"), "primary"))
      await ask("start");
  },
  async leave({ dataset: { forfeits, mayReturn, knockout } }) {
    if (knockout) {
      const detail = _("You will forfeit your match, and be out.");
      if (await confirmed(_("Withdraw now?"), detail, _("Withdraw"))) await ask("leave");
      return;
    }
    const costs = [
      live.hasAttribute("data-playing") && _("You will lose the game that you are playing."),
      forfeits && _("You will forfeit your game in each round that you miss."),
    ].filter(Boolean);
    const later = mayReturn
      ? _("You can come back for a later round.")
      : _("This is the last round.");
    const detail = [...costs, later].join(" ");
    if (!costs.length || (await confirmed(_("Withdraw now?"), detail, _("Withdraw"))))
      await ask("leave");
  },
  cancel: async () => (await mayCancel()) && ask("cancel"),
  moderate: async () => (await mayCancel()) && post(`/parts/moderation/tournaments/${id}/cancel`),
  async remove({ dataset: { player, name = "" } }) {
    const detail = _("They forfeit any game that they are playing, and cannot come back.");
    if (await confirmed(_("Remove {name}?", { name }), detail, _("Remove")))
      await ask("remove", { player });
  },
  async correct(button) {
    const { round, player, game, limit, corrected, points = "" } = button.dataset;
    const texts = (/** @type {string} */ selector) =>
      findAll(selector, button.closest("li") ?? live).map((each) => each.textContent ?? "");
    const [names, figures] = [texts(".side > :first-child"), texts(".side > strong")];
    const places = await askPlaces(names, JSON.parse(points), figures, limit, Boolean(corrected));
    const result = places === "undo" ? { undo: true } : { places };
    if (places !== undefined)
      await ask("correct", { round: Number(round), game: Number(game), player, ...result });
  },
  turn: async ({ dataset }) => query.set("round", dataset.round ?? "0"),
  unfold: async () => query.set("unfolded", "true"),
};

/** Each action has its own double-click guard, so that one in progress does not block another. */
const guards = new Map(
  Object.entries(actions).map(([name, action]) => [
    name,
    guarded((/** @type {HTMLElement} */ button) => action(button).finally(redraw)),
  ]),
);

find("main").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) guards.get(button.dataset.does ?? "")?.(button);
});

// A name typed on another page is kept there until its guest is made.
for (const input of findAll(".entry-form input"))
  if (input instanceof HTMLInputElement) input.value ||= recall("name", "");

const enterAsGuest = async () => {
  await ensurePlayerCalled(find(".entry-form input", HTMLInputElement).value.trim());
  await ask("join");
  await redraw();
};
live.addEventListener("submit", guarded(enterAsGuest));

// The dialog stays open, for the next name.
onSubmit("#addition", async ({ name }) => {
  await ask("add", { name });
  find("#addition", HTMLFormElement).reset();
  render(find("#added"), _("{name} has been added.", { name: String(name) }));
  await redraw();
});

onSubmit("#rename", async (fields) => {
  await post(`/parts/moderation/tournaments/${id}/rename`, fields);
  location.reload();
});
