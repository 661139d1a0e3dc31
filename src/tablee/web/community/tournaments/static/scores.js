// The form for the scores of a game with real cards. A game's score pad uses it too.

import { get, guarded, post } from "/static/js/api.js";
import { openDialog } from "/static/js/dialogs.js";
import { h, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

/** @import { RealTable } from "./server.js" */

const LIMIT = 9999;

/** Where the visitor is playing a game, if the server can say. @param {string} game @returns {Promise<RealTable[]>} */
export const myTables = (game) =>
  get(`/parts/real-tables/${game}`).then(
    ({ tables }) => tables,
    () => [],
  );

/** @param {RealTable} table @param {number[]} scores by seat */
export const sendResult = ({ tournament, round, game }, scores) =>
  post(`/api/tournaments/${tournament}/report`, { round, game, scores });

/** @param {string[]} names @param {number[]} scores */
function outcome(names, scores) {
  if (scores.some(Number.isNaN))
    return _("The highest score wins. If you kept no score, give the winner 1 and the others 0.");
  const best = names.filter((_name, seat) => scores[seat] === Math.max(...scores));
  return best.length > 1 ? _("The win is shared.") : _("{name} wins", { name: best[0] });
}

/**
 * It stays open if `send` is refused, so that nothing typed is lost.
 * @param {RealTable} table
 * @param {{title: string, action: string, scores: number[] | null, swaps?: boolean,
 *   send: (scores: number[]) => Promise<unknown>}} form `swaps` if the two may be the wrong way round
 * @param {...import("/static/js/dom.js").Child} more what comes under the form
 */
export function askScores(
  { names, title: where },
  { title, action, scores, swaps, send },
  ...more
) {
  const limits = { type: "number", required: true, min: -LIMIT, max: LIMIT };
  const inputs = names.map((_name, seat) => h("input", { ...limits, value: scores?.[seat] }));
  const typed = () => inputs.map((input) => input.valueAsNumber);
  const verdict = h("p", { role: "status" });
  const judge = () => render(verdict, outcome(names, typed()));
  const swap = () => {
    [inputs[0].value, inputs[1].value] = [inputs[1].value, inputs[0].value];
    judge();
  };
  const onsubmit = guarded(async () => {
    await send(typed());
    dialog.close();
  });
  const form = h(
    "form",
    { class: "stack", oninput: judge, onsubmit },
    inputs.map((input, seat) =>
      h(
        "label",
        { class: "field" },
        h("span", {}, _("Score of {name}", { name: names[seat] })),
        input,
      ),
    ),
    verdict,
    swaps && h("button", { class: "button", type: "button", onclick: swap }, _("Swap the scores")),
    h("button", { class: "button primary" }, action),
  );
  judge();
  const dialog = openDialog(title, h("p", { class: "muted" }, h("bdi", {}, where)), form, ...more);
  return dialog;
}
