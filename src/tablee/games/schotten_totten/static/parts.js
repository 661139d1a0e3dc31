// The parts of the board, in reading order.

import { seatPlate } from "/static/js/board.js";
import { h } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { cardFace, cardName, emblem, spoken } from "./cards.js";
import { guide } from "./guide.js";
import { claimTold, previewAt, stepOf, stepTo } from "./table.js";
import { previewInWords } from "./words.js";

/** @import { Claim } from "./server.js" */
/** @import { Scene, Table } from "./table.js" */

/** @param {Table} table @param {Scene} scene @param {import("./guide.js").Notes} notes */
export function layout(table, scene, notes) {
  const told = claimTold(table, notes.page);
  const lanes = table.sides[0].map((_side, stone) => lane(table, scene, stone, told));
  const field = {
    class: "st-field",
    role: "group",
    "aria-label": _("The stones"),
    "data-figure": "stones",
  };
  return h(
    "div",
    { class: "st-table duel", "data-step": stepOf(table), "data-finished": table.finished },
    hand(table, scene),
    guide(table, scene, notes),
    h("div", field, lanes),
    player(table, scene, table.near),
    player(table, scene, 1 - table.near),
  );
}

/** @param {Table} table @param {Scene} scene */
function hand(table, scene) {
  const { draft, suggested } = table;
  const slots = table.hands[table.near].map((card, index) => {
    if (!card) return h("span", { class: "st-held" }, cardFace(null));
    const chosen = draft.steps[0] === card;
    const usable = Boolean(draft.with(card));
    const attributes = {
      class: "st-held",
      "data-choose": card,
      "data-drag": usable && !(chosen && draft.move) && card,
      "data-held": card,
      "data-hint": suggested?.card === card && !chosen,
      "aria-label": cardName(card),
      "aria-keyshortcuts": draft.steps.length ? null : index + 1,
      "aria-pressed": chosen,
      "aria-disabled": !usable,
    };
    return h("button", attributes, !(chosen && draft.move) && cardFace(card, { "data-key": card }));
  });
  const label = _("Hand of {name}", { name: scene.seats[table.near].name });
  return h(
    "div",
    { class: "st-hand duel-hand", role: "group", "aria-label": label, "data-figure": "hand" },
    slots,
    !table.finished && deck(table.deck),
  );
}

/** @param {number} size */
function deck(size) {
  const label = ngettext("{n} card in the deck", "{n} cards in the deck", size);
  return h(
    "span",
    {
      class: "st-deck",
      role: "img",
      "aria-label": label,
      title: label,
      "data-empty": !size,
      "data-figure": "deck",
    },
    h("b", {}, size),
  );
}

/** One stone and its two sides. A tap plays the chosen card there, or else opens its details.
 * @param {Table} table @param {Scene} scene @param {number} stone @param {Claim} [told] */
function lane(table, scene, stone, told) {
  const { draft, near, suggested } = table;
  const [step, claim] = [stepTo(stone), table.claims.find((each) => each.stone === stone)];
  const [placing, aimed] = [draft.steps.length > 0, draft.steps[1] === step];
  const open = placing && Boolean(draft.with(step));
  const preview = open ? previewAt(table, scene, stone) : undefined;
  const hinted =
    suggested?.stone === stone &&
    (placing ? draft.steps[0] === suggested.card : !draft.moves.length);
  const label = [
    _("Stone {stone}", { stone: stone + 1 }),
    claim && _("Claimed by {name}", { name: scene.seats[claim.seat].name }),
    ...[near, 1 - near].map((seat) =>
      _("{name}: {cards}", {
        name: scene.seats[seat].name,
        cards: spoken(table.sides[seat][stone]),
      }),
    ),
    preview && previewInWords(preview, scene),
  ];
  const attributes = {
    class: "st-lane",
    "data-choose": step,
    "data-drop": step,
    "data-stone": stone,
    "data-figure": `stone-${stone + 1}`,
    "data-part": `stone-${stone + 1}`,
    "data-owner": claim && (claim.seat === near ? "near" : "far"),
    "data-aimed": aimed,
    "data-told": told?.stone === stone,
    "data-hint": hinted && !aimed,
    "--seat": claim && `var(--st-seat-${claim.seat})`,
    "aria-keyshortcuts": placing ? stone + 1 : null,
    "aria-disabled": placing && !open,
  };
  const settles = preview?.wins.length ? "wins" : preview?.loses.length ? "loses" : null;
  const place =
    open &&
    !aimed &&
    h(
      "span",
      { class: "st-place", "--place": table.sides[near][stone].length, "data-settles": settles },
      preview && emblem(preview.prospect.best[0]),
    );
  const unspoken = { "aria-hidden": "true" };
  return h(
    "button",
    attributes,
    h("span", { class: "st-side st-far", ...unspoken }, side(table, 1 - near, stone, told)),
    h("span", { class: "st-stone", "data-key": `stone ${stone}`, ...unspoken }, stone + 1),
    h("span", { class: "st-side st-near", ...unspoken }, side(table, near, stone, told), place),
    h("span", { class: "visually-hidden" }, label.filter(Boolean).join(". ")),
  );
}

/** @param {Table} table @param {number} seat @param {number} stone @param {Claim} [told] */
function side({ sides, last }, seat, stone, told) {
  return sides[seat][stone].map((card, place) =>
    cardFace(card, {
      "--place": place,
      "data-key": card,
      "data-last": card === last?.card,
      "data-proves": told?.proof.includes(card),
    }),
  );
}

/** @param {Table} table @param {Scene} scene @param {number} seat */
function player(table, scene, seat) {
  const isNear = seat === table.near;
  const classes = `st-player duel-player st-${isNear ? "near" : "far"}`;
  const { rounds } = scene.options;
  return h(
    "div",
    { class: classes, "--seat": `var(--st-seat-${seat})` },
    seatPlate(seat),
    !isNear && hiddenHand(table.hands[seat]),
    isNear && rounds > 1 && h("p", { class: "st-round" }, _("Round"), ` ${table.round}/${rounds}`),
    h(
      "p",
      { class: "st-total", "data-figure": "total" },
      h("span", { class: "visually-hidden" }, _("Total"), " "),
      table.totals[seat],
    ),
  );
}

/** @param {(string | null)[]} cards */
function hiddenHand(cards) {
  const known = cards.filter((card) => card !== null);
  const label = known.length
    ? _("Holds {cards}", { cards: spoken(known) })
    : ngettext("{n} card in hand", "{n} cards in hand", cards.length);
  const faces = cards.map((card) => cardFace(card, { "data-key": card }));
  return h("div", { class: "st-fan", role: "img", "aria-label": label }, faces);
}
