// The form that makes a series, and what its organiser and moderators can do on its page.

import { api, post } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { find, findAll, h } from "/static/js/dom.js";
import { _, locale } from "/static/js/i18n.js";
import { flash } from "/static/js/page/flash.js";
import "/static/js/sharing.js";
import { onClick, onSubmit } from "/community/static/forms.js";

const id = findAll("#series")[0]?.dataset.series;
const path = `/api/series/${id}`;

/** @param {string} method @param {string} part @param {unknown} [body] */
async function change(method, part, body) {
  await api(method, path + part, body);
  location.reload();
}

/** @param {Record<string, unknown>} fields */
const planIn = ({ name, description, best }) => ({ name, description, best: Number(best) || null });

/** Suggest the day and the time at which the chosen tournament started. @param {HTMLElement} form */
function suggestTime(form) {
  const { time, timed } = find("[name=tournament] :checked", HTMLElement, form).dataset;
  const start = new Date(1000 * Number(time));
  find("[name=weekday]", HTMLSelectElement, form).value = String(start.getDay() || 7);
  if (timed !== undefined)
    find("[name=time]", HTMLInputElement, form).value = start.toTimeString().slice(0, 5);
}

/** The browser's own zone, unless one was chosen before. @param {HTMLSelectElement} select */
function offerZones(select) {
  const chosen = select.dataset.chosen || Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const value of [...new Set([chosen, ...Intl.supportedValuesOf("timeZone")])].sort())
    select.append(h("option", { value }, value.replaceAll("_", " ")));
  select.value = chosen;
}

// The tournaments of a series often share their name.
for (const option of findAll("option[data-time]")) {
  const day = new Date(1000 * Number(option.dataset.time));
  option.append(` · ${day.toLocaleDateString(locale(), { dateStyle: "medium" })}`);
}

for (const form of findAll("#weekly form")) {
  offerZones(find("[name=zone]", HTMLSelectElement, form));
  if (form.hasAttribute("data-repeating")) continue;
  suggestTime(form);
  find("[name=tournament]", HTMLElement, form).addEventListener("change", () => suggestTime(form));
}

onSubmit("#new-series", async (fields) => {
  location.assign(`/series/${(await post("/api/series", planIn(fields))).id}`);
});
onSubmit("#edit form", (fields) => change("PATCH", "", planIn(fields)));
onSubmit("#add form", ({ tournament }) => change("PUT", `/tournaments/${tournament}`));
onSubmit("#weekly form", (fields) =>
  change("PUT", "/weekly", { ...fields, weekday: Number(fields.weekday) }),
);

onSubmit("#rename", async (fields) => {
  await post(`/parts/moderation/series/${id}/rename`, fields);
  location.reload();
});

onClick("#stop-repeating", async () => {
  await api("DELETE", `${path}/weekly`);
  flash(_("It no longer repeats. A tournament that was already planned stays."));
  location.reload();
});

onClick("[data-takes-out]", async ({ dataset: { takesOut, name = "" } }) => {
  const title = _("Take {name} out of the series?", { name });
  if (await confirmed(title, _("The tournament stays, but no longer counts here."), _("Take out")))
    await change("DELETE", `/tournaments/${takesOut}`);
});

onClick("#delete-series", async () => {
  const detail = _("Its tournaments stay, with their results.");
  if (!(await confirmed(_("Delete this series?"), detail, _("Delete")))) return;
  await api("DELETE", path);
  location.assign("/tournaments");
});
