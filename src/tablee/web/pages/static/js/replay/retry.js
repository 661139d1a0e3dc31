// Playing a finished game's deal again, against bots.

import { guarded, post } from "../api.js";
import { find, h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { ensurePlayer } from "../player.js";
import { seatNames } from "../names.js";

/** @typedef {import("../table/types.js").Table} Table */

/** @param {Table} table @param {number} ply @param {number} seat */
export async function retry(table, ply, seat) {
  await ensurePlayer();
  const level = find("#retry-level", HTMLSelectElement).value;
  const { id } = await post(`/api/tables/${table.id}/retry`, { ply, seat, level });
  location.assign(`/t/${id}`);
}

/** Fill the dialog for the position in sight. @param {Table} table @param {number} ply @param {number} seat */
export function offerRetry(table, ply, seat) {
  const names = seatNames(table.seats);
  const here = find("#retry-here");
  here.hidden = ply === 0 || (ply === table.ply && table.winners !== null);
  here.onclick = guarded(() => retry(table, ply, seat));
  render(here, _("Try again from here, in {name}’s seat", { name: names[seat] }));
  const buttons = names.map((name, at) =>
    h("button", { class: "button", onclick: guarded(() => retry(table, 0, at)) }, name),
  );
  render(find("#retry-seats"), buttons);
}
