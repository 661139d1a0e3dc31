// The people at the table, in the menu: a plate can be small, or hidden behind a dialog.

import { find, h, icon, render } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../names.js";
import { hasCard, openCard } from "../seats.js";

/** @param {import("./types.js").Table} table */
export function showPeople({ seats, seat }) {
  const names = seatNames(seats);
  const me = seat === null ? null : seats[seat].player;
  const others = [...seats.keys()].filter((at) => hasCard(seats[at]) && seats[at].player !== me);
  const button = (/** @type {number} */ at) =>
    h(
      "button",
      { "data-closes": true, onclick: () => openCard(at) },
      icon("person"),
      _("About {name}", { name: names[at] }),
    );
  render(find("#people"), others.map(button));
}
