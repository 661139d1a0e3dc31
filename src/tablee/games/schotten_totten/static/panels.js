// Beside the board: how the score adds up, which cards are still about, and the formations' order.

import { h } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { COLOURS, KINDS, cardFace, emblem, spoken } from "./cards.js";

/** @import { Scene } from "./table.js" */

/** Each round's stones and points. @param {Scene} scene */
export function ledger({ view, options, order, seats }) {
  const earlier = (/** @type {number} */ seat) =>
    view.past_rounds.reduce((sum, { points }) => sum + points[seat], 0);
  const latest = { claims: view.claims, points: view.scores.map((n, seat) => n - earlier(seat)) };
  // Of the rounds before a set-up position, only the sum is known.
  const unknown = view.past_rounds.filter(({ end }) => !end);
  const sums = order.map((seat) => unknown.reduce((sum, { points }) => sum + points[seat], 0));
  const before = h(
    "tr",
    {},
    h("th", { scope: "row" }, _("Earlier rounds")),
    sums.map((sum) => h("td", {}, h("b", {}, sum))),
  );
  const rows = [...view.past_rounds, latest].map(({ claims, points }, index) => {
    const cells = order.map((seat) => {
      const stones = claims.filter((claim) => claim.seat === seat).map(({ stone }) => stone + 1);
      const values = { stones: stones.sort().join(", ") };
      const held = stones.length
        ? ngettext("stone {stones}", "stones {stones}", stones.length, values)
        : _("no stone");
      return h("td", {}, h("b", {}, points[seat]), " ", h("small", {}, held));
    });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        options.rounds === 1 ? _("Points") : _("Round {number}", { number: index + 1 }),
      ),
      cells,
    );
  });
  const names = order.map((seat) =>
    h("th", { scope: "col" }, h("bdi", { class: "ellipsis" }, seats[seat].name)),
  );
  return h(
    "table",
    { class: "st-ledger" },
    h("caption", {}, _("A round’s winner scores 5. Otherwise, a stone is a point.")),
    h("thead", {}, h("tr", {}, h("td"), names)),
    h("tbody", {}, unknown.length > 0 && before, rows.slice(unknown.length)),
  );
}

/** @param {string[]} unseen */
export function cardTracker(unseen) {
  const rows = Object.keys(COLOURS).map((colour) => {
    const cards = [..."123456789"].map((number) => colour + number);
    const label = spoken(cards.filter((card) => unseen.includes(card)));
    const faces = cards.map((card) =>
      unseen.includes(card) ? cardFace(card) : h("span", { class: "st-seen" }),
    );
    return h("div", { role: "img", "aria-label": label }, faces);
  });
  const ranking = KINDS.map((name, kind) => h("li", {}, emblem(kind), " ", name)).reverse();
  return h(
    "div",
    { class: "st-tracker" },
    h("h3", {}, ngettext("{n} card still hidden", "{n} cards still hidden", unseen.length)),
    rows,
    h("h3", {}, _("From best to worst")),
    h("ol", {}, ranking),
    h("p", {}, _("Tap a stone to see what each side can still make.")),
  );
}
