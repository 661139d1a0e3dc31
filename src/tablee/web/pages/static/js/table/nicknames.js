// Pass and play: the names of the people at this device.

import { guarded, post } from "../api.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../names.js";

/** @param {string} id @param {Partial<import("./types.js").Seat>[]} seats @param {number} own any of this device's */
export function askNames(id, seats, own) {
  const unnamed = seatNames(seats.map((seat) => ({ ...seat, nickname: null })));
  const people = seats.flatMap(({ player, nickname }, seat) => {
    if (player !== seats[own].player) return [];
    const box = { value: nickname, placeholder: unnamed[seat], maxlength: 30, spellcheck: "false" };
    return { seat, input: h("input", { ...box, autocomplete: "off" }) };
  });
  const onsubmit = guarded(async () => {
    for (const { seat, input } of people)
      await post(`/api/tables/${id}/seats/${seat}/name`, { name: input.value });
    dialog.close();
  });
  const fields = people.map(({ seat, input }) =>
    h("label", { class: "field" }, h("span", {}, _("Seat {n}", { n: seat + 1 })), input),
  );
  const save = h("button", { class: "button primary" }, _("Save"));
  const dialog = openDialog(
    _("Who is playing?"),
    h("form", { class: "stack", onsubmit }, fields, save),
  );
  people[0].input.focus();
}
