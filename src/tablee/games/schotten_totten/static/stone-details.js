// All about one stone: why it was claimed, or what each side can still make of it.

import { openDialog } from "/static/js/dialogs.js";
import { h, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { chips, emblem, formationName } from "./cards.js";
import { claimInBrief } from "./words.js";

/** @import { Claim, Prospect } from "./server.js" */
/** @import { Scene, Table } from "./table.js" */

/**
 * @param {number} stone
 * @returns {(table: Table, scene: Scene) => void} fills it in, and again whenever the table changes
 */
export function openStone(stone) {
  const body = h("div", { class: "stack" });
  const dialog = openDialog(_("Stone {stone}", { stone: stone + 1 }), body);
  return (table, scene) => void (dialog.open && render(body, details(table, scene, stone)));
}

/** @param {Table} table @param {Scene} scene @param {number} stone */
function details(table, scene, stone) {
  const claim = table.claims.find((each) => each.stone === stone);
  const contest =
    claim || table.finished || table.sent ? null : scene.previews?.tracker.stones[stone];
  const { hand, complete_first: first } = scene.view;
  const sides = [1 - table.near, table.near].map((seat) => {
    const [cards, prospect] = [table.sides[seat][stone], contest?.prospects[seat]];
    return h(
      "section",
      { class: "st-details" },
      h("h3", {}, h("bdi", {}, scene.seats[seat].name), cards.length > 0 && chips(cards)),
      claim && settled(claim, seat),
      prospect && outlook(prospect, hand),
      contest && first[stone] === seat && h("p", {}, _("Complete first, so it wins a tie.")),
      contest?.outs && cards.length < 3 && outs(contest.outs, hand, seat === scene.seat),
      contest?.won_by === seat && h("p", {}, _("This side has won, and will claim the stone.")),
      !cards.length && !prospect && !claim && h("p", {}, _("No card yet.")),
    );
  });
  const held = sides.some((side) => side.querySelector("[data-in-hand]"));
  return [
    claim && h("p", { class: "st-why" }, claimInBrief(claim, scene.seat, false)),
    !claim &&
      (table.finished || scene.view.winners) &&
      h("p", {}, _("The round ended before this stone was claimed.")),
    ...sides,
    held &&
      h(
        "p",
        { class: "muted small" },
        _("A card with a dot is in your hand. The others are unseen."),
      ),
  ];
}

/** @param {number} kind @param {string} text */
const line = (kind, text) => h("p", {}, emblem(kind), " ", text);

/** @param {Claim} claim @param {number} seat */
function settled({ seat: winner, formation, against, is_early }, seat) {
  if (seat === winner)
    return line(formation[0], _("Won with {best}.", { best: formationName(formation) }));
  const best = formationName(against);
  return line(against[0], is_early ? _("At best, {best}.", { best }) : _("Made {best}.", { best }));
}

/** @param {Prospect} prospect @param {string[]} hand */
function outlook({ best, ways, in_hand: held }, hand) {
  const values = { best: formationName(best), held: held ? formationName(held) : "" };
  if (!ways.length) return line(best[0], _("Made {best}.", values));
  return h(
    "div",
    {},
    line(best[0], _("At best, {best}.", values)),
    h(
      "p",
      { class: "st-ways" },
      h("span", {}, _("Cards that make that formation, the highest first:")),
      ways.map((way) => chips(way, hand)),
    ),
    held && line(held[0], _("In hand: {held}.", values)),
  );
}

/** @param {string[]} cards @param {string[]} hand @param {boolean} isMine */
function outs(cards, hand, isMine) {
  const reachable = isMine ? cards : cards.filter((card) => !hand.includes(card));
  if (!cards.length) return h("p", {}, _("No card can win the stone for this side."));
  const text = reachable.length
    ? _("Cards that would win the stone:")
    : _(
        "Only cards in your hand would win it for this side. Once they are on the table, that is a proof:",
      );
  return h(
    "p",
    { class: "st-ways" },
    h("span", {}, text),
    chips(reachable.length ? reachable : cards, hand),
  );
}
