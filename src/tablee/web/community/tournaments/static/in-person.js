// Giving a game with real cards its result, as one of its players or as the organiser.

import { guarded, post } from "/static/js/api.js";
import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { CORRECTIONS_SHOW } from "./correction.js";
import { redraw } from "./live.js";
import { askScores, sendResult } from "./scores.js";

/** @param {HTMLElement} button @returns {[import("./server.js").RealTable, any]} */
const given = ({ dataset }) => [JSON.parse(dataset.table ?? ""), JSON.parse(dataset.scores ?? "")];

/** @param {HTMLElement} button */
export const confirm = (button) => sendResult(...given(button));

/** @param {HTMLElement} button */
export async function report(button) {
  const [table, scores] = given(button);
  askScores(table, {
    title: _("Send the result"),
    action: _("Send"),
    scores,
    send: (typed) => sendResult(table, typed).finally(redraw),
  });
}

/** @param {import("./server.js").RealTable} table @param {object} result */
const decide = ({ tournament, round, game, players }, result) =>
  post(`/api/tournaments/${tournament}/correct`, { round, game, player: players[0], ...result });

/** The organiser lets a result that was sent count. @param {HTMLElement} button */
export function accept(button) {
  const [table, scores] = given(button);
  return decide(table, { scores });
}

/** The organiser enters a result, or corrects one that has counted. @param {HTMLElement} button */
export async function settle(button) {
  const [table, scores] = given(button);
  const { players, names } = table;
  const { counted, limit } = button.dataset;
  /** @param {object} result */
  const save = (result) => decide(table, result).finally(redraw);
  /** @param {string} label @param {object} result */
  const choice = (label, result) => {
    const onclick = guarded(() => save(result).then(() => dialog.close()));
    return h("button", { class: "button", onclick }, label);
  };
  const absences = [
    ...names.map((name, seat) =>
      choice(_("{name} did not come", { name }), { absent: [players[seat]] }),
    ),
    choice(_("Nobody came"), { absent: players }),
  ];
  const dialog = askScores(
    table,
    {
      title: counted ? _("Correct the result") : _("Enter the result"),
      action: _("Save"),
      scores,
      send: (typed) => save({ scores: typed }),
    },
    counted ? h("p", { class: "muted small" }, CORRECTIONS_SHOW) : absences,
    choice(_("Half a point each"), { places: null }),
  );
  if (limit) dialog.querySelector("form")?.before(h("p", { class: "notice" }, limit));
}
