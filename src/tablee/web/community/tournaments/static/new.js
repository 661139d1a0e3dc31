// The form that makes a tournament.

import { post } from "/static/js/api.js";
import { find, findAll } from "/static/js/dom.js";
import { onSubmit } from "/community/static/forms.js";

const HOUR = 3_600_000;

/** As a `datetime-local` field writes it. @param {number} time */
const localText = (time) =>
  new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16);

/** Whether the chosen format lets the organiser set this. @param {string} option */
const offers = (option) =>
  find("[name=format]:checked").dataset.options?.split(" ").includes(option);

/** Show only the choices that go with those already made. @param {HTMLFormElement} form */
function showChoices(form) {
  const { game, format, start, venue } = Object.fromEntries(new FormData(form));
  for (const part of findAll("[data-for]", form))
    part.toggleAttribute("disabled", part.dataset.for !== game);
  for (const part of findAll("[data-format]", form)) part.hidden = part.dataset.format !== format;
  for (const row of findAll(".choice-row:has([name^='players.'])", form))
    row.hidden = !offers("players") || findAll("input", row).length < 2;
  for (const part of findAll("[data-option]", form))
    part.hidden = !offers(part.dataset.option ?? "");
  for (const part of findAll("[data-venue]", form)) part.hidden = part.dataset.venue !== venue;
  find("#rounds").hidden = !offers("rounds");
  const when = find("#when input", HTMLInputElement);
  find("#when").hidden = when.disabled = start !== "time";
  when.value ||= localText(Math.ceil(Date.now() / HOUR + 0.25) * HOUR);
}

for (const form of document.forms) {
  if (form.id !== "plan") continue;
  form.addEventListener("change", () => showChoices(form));
  addEventListener("pageshow", () => showChoices(form));
  showChoices(form);
}

onSubmit("#plan", async (fields) => {
  const { name, game, format, starts_at: start } = fields;
  const online = fields.venue === "online";
  const tournament = await post("/api/tournaments", {
    name,
    game,
    format,
    preset: fields[`preset.${game}`] ?? null,
    players: offers("players") ? Number(fields[`players.${game}`]) : 2,
    in_person: !online,
    pace: online ? JSON.parse(String(fields.pace)) : null,
    games: offers("games") ? Number(fields.games) : 1,
    seeded_by: (offers("seeded_by") && fields.seeded_by) || null,
    rounds: JSON.parse(String(fields.rounds)),
    pause: Number(fields.pause),
    rated: online && "rated" in fields,
    public: "public" in fields,
    starts_at: start ? new Date(String(start)).getTime() / 1000 : null,
  });
  location.assign(`/tournaments/${tournament.id}`);
});
