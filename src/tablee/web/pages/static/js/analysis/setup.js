// The page on which a position is set up. The address holds it, so a reload loses nothing.

import { ApiError, get } from "../api.js";
import { confirmed } from "../dialogs.js";
import { find, findAll, pageData, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { Editor } from "./editor.js";
import { PositionText } from "./position-text.js";

const CHECK_PAUSE = 150;

const page = pageData();
const text = new PositionText(page.position);
const editor = new Editor(text, await import(page.setup), page.deck, page.options, changed);
const [status, analyse] = [find("#status"), find("#analyse", HTMLButtonElement)];
const optionFields = findAll("#options [name]").map(
  (field) => /** @type {HTMLSelectElement} */ (field),
);
/** The position as the server last accepted it. @type {string | null} */
let accepted = null;
let checked = "";
let timer = 0;

const query = () => `?position=${encodeURIComponent(String(text))}`;

function changed() {
  render(find("#places"), editor.layout());
  render(find("#deck"), ...editor.deck());
  if (checked === String(text)) return;
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_PAUSE);
}

async function check() {
  const asked = String(text);
  // Browsers refuse too many changes of address in a row, so this waits with the check.
  history.replaceState(null, "", `/analyse/set-up${query()}`);
  /** @type {import("../server.js").Checked} */
  const { position, deck_size, problem } = await get(`/parts/analysis/check${query()}`).catch(
    (error) => {
      if (error instanceof ApiError) return { position: null, problem: error.message };
      throw error;
    },
  );
  if (asked !== String(text)) return;
  [accepted, checked] = [position, asked];
  const left = deck_size ?? 0;
  status.dataset.ready = String(Boolean(position));
  analyse.ariaDisabled = String(!position);
  render(
    status,
    problem ?? ngettext("Ready: {n} card in the deck.", "Ready: {n} cards in the deck.", left),
  );
}

/** The deck depends on the options, so the page is fetched again. @param {HTMLSelectElement} field */
function changeOption(field) {
  if (!field.reportValidity()) return;
  text.set(field.name, 0, field.value);
  text.drop([...editor.setup.HISTORY, ...(editor.setup.DEPENDING[field.name] ?? [])]);
  if (field.name === "players") editor.setup.fitToPlayers?.(text, Number(field.value));
  location.replace(`/analyse/set-up${query()}#options`);
}

async function clear() {
  if (!(await confirmed(_("Start again?"), _("Every card is taken off."), _("Clear the board"))))
    return;
  text.drop(text.names.filter((name) => !optionFields.some((field) => field.name === name)));
  changed();
}

analyse.addEventListener("click", async () => {
  if (!accepted || checked !== String(text)) await check();
  if (accepted && checked === String(text)) location.assign(`/analyse?position=${accepted}`);
  else status.animate([{ opacity: 0.2 }, {}], 400);
});
find("#clear").addEventListener("click", clear);
for (const field of optionFields) field.addEventListener("change", () => changeOption(field));
changed();
if (location.hash === "#options") {
  editor.dropForeignCards();
  find("#options", HTMLDetailsElement).open = true;
}
