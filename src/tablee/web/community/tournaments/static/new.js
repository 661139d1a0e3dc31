// The form that makes, copies or edits a tournament.

import { api, post } from "/static/js/api.js";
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
  const duplicate = find("#duplicate");
  const suitsGame = duplicate.dataset.games?.split(" ").includes(String(game));
  duplicate.hidden = !(suitsGame && offers("duplicate") && venue === "online");
  find("#rounds").hidden = !offers("rounds");
  const when = find("#when input", HTMLInputElement);
  find("#when").hidden = when.disabled = start !== "time";
  when.value ||= localText(Math.ceil(Date.now() / HOUR + 0.25) * HOUR);
}

/** Real cards are those of the box, unless a version has been chosen. @param {HTMLFormElement} form */
function suggestTheBox(form) {
  let chosen = false;
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    chosen ||= target.name.startsWith("preset.");
    if (chosen || target.value !== "in-person") return;
    for (const input of findAll("[name^='preset.'][value=boxed]", form))
      /** @type {HTMLInputElement} */ (input).checked = true;
  });
}

/** The next time to come on the same weekday and at the same local time. @param {number} time */
function nextSuch(time) {
  const date = new Date(time);
  do date.setDate(date.getDate() + 7);
  while (date.getTime() < Date.now());
  return date.getTime();
}

/** Each of a plan's settings has the field of its name. @param {HTMLFormElement} form @param {any} plan */
function fill(form, plan) {
  const start = plan.starts_at && 1000 * plan.starts_at;
  const values = {
    ...plan,
    [`preset.${plan.game}`]: plan.preset,
    [`players.${plan.game}`]: plan.players,
    pace: plan.pace && JSON.stringify(plan.pace),
    venue: plan.in_person ? "in-person" : "online",
    start: start ? "time" : "click",
    starts_at: start && localText(edited ? start : nextSuch(start)),
  };
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (field?.type === "checkbox") field.checked = value;
    else if (field && value !== null) field.value = String(value);
  }
}

/** Both are missing from a blank form. `edited` is a tournament's id. */
const { plan: given, edited } = findAll("#plan")[0]?.dataset ?? {};
const before = JSON.parse(given ?? "null");

/** A time that was not touched is kept, since the field drops its seconds. @param {unknown} text */
function startIn(text) {
  if (!text) return null;
  const isKept = edited && before.starts_at && text === localText(1000 * before.starts_at);
  return isKept ? before.starts_at : new Date(String(text)).getTime() / 1000;
}

for (const form of document.forms) {
  if (form.id !== "plan") continue;
  if (before) fill(form, before);
  form.addEventListener("change", () => showChoices(form));
  if (!before) suggestTheBox(form);
  addEventListener("pageshow", () => showChoices(form));
  showChoices(form);
}

onSubmit("#plan", async (fields) => {
  const { name, description, game, format } = fields;
  const online = fields.venue === "online";
  const plan = {
    name,
    description,
    series: fields.series || null,
    game,
    format,
    preset: fields[`preset.${game}`] ?? null,
    players: offers("players") ? Number(fields[`players.${game}`]) : 2,
    in_person: !online,
    duplicate: "duplicate" in fields && !find("#duplicate").hidden,
    pace: online ? JSON.parse(String(fields.pace)) : null,
    games: offers("games") ? Number(fields.games) : 1,
    seeded_by: (offers("seeded_by") && fields.seeded_by) || null,
    rounds: JSON.parse(String(fields.rounds)),
    pause: Number(fields.pause),
    rated: online && "rated" in fields,
    public: "public" in fields,
    starts_at: startIn(fields.starts_at),
  };
  const tournament = await (edited
    ? api("PATCH", `/api/tournaments/${edited}`, plan)
    : post("/api/tournaments", plan));
  location.assign(`/tournaments/${tournament.id}`);
});
