// The top of the end screen: the winner's laurels, and everyone's place and score.

import { h, icon } from "../../dom.js";
import { _, points } from "../../i18n.js";
import { motionAllowed } from "../../motion.js";
import { seatNames } from "../../names.js";
import { avatar, departureLabel } from "../../seats.js";

/** @import { Table } from "../types.js" */

const COUNTING = 1200;
const CONFETTI = 14;

/** @param {Table} table */
export function laurels({ seats, winners }) {
  const names = seatNames(seats);
  const faces = (winners ?? []).slice(0, 3).map((seat) => avatar(seats[seat], seat, names[seat]));
  const confetti = Array.from({ length: CONFETTI }, (_piece, at) =>
    h("i", { "--turn": at / CONFETTI, "--seat": `var(--seat-${at % 6})` }),
  );
  return [...confetti, icon("crown"), ...faces];
}

/** @param {Table} table @param {number[]} order @param {number} counted from 0 to 1 */
export function standings({ seats, scores, places, tally, winners }, order, counted) {
  const names = seatNames(seats);
  const series = tally.reduce((sum, wins) => sum + wins, 0) > (winners?.length ?? 0);
  const rows = order.map((seat) => {
    const [place, { left }] = [places?.[seat] ?? 0, seats[seat]];
    const lines = h(
      "span",
      { class: "lines" },
      h("bdi", {}, names[seat]),
      left && h("small", { class: "muted" }, departureLabel(seats[seat])),
    );
    return h(
      "tr",
      { class: place ? null : "winner" },
      // Those who left are all last, whatever number that comes to.
      h("td", { class: "place" }, left && place ? "–" : place + 1),
      h(
        "th",
        { scope: "row" },
        h("span", { class: "who" }, avatar(seats[seat], seat, names[seat]), lines),
      ),
      h("td", { class: "number score" }, points(Math.round((scores?.[seat] ?? 0) * counted) || 0)),
      series && h("td", { class: "number tally" }, tally[seat] ?? 0),
    );
  });
  const heading = (/** @type {string} */ text) => h("th", { scope: "col", class: "number" }, text);
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, _("Rank"))),
    h("th", { scope: "col" }, _("Player")),
    heading(_("Score")),
    series && heading(_("Games won")),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/** @param {(counted: number) => void} show called at each frame, from 0 to 1 */
export function countUp(show) {
  if (!motionAllowed()) return;
  const start = performance.now();
  const frame = () => {
    const elapsed = Math.min(1, (performance.now() - start) / COUNTING);
    show(1 - (1 - elapsed) ** 2);
    if (elapsed < 1) requestAnimationFrame(frame);
  };
  frame();
}
