// The seats of a position that nobody sits at: an exercise or a lesson.

import { find } from "./dom.js";
import { _ } from "./i18n.js";

/** The log names every player, so the learner's seat needs a name too. @param {import("./board.js").View} view */
export function learnerSeats({ scores, seat: own }) {
  const me = find("[data-me]");
  /** @param {number} seat */
  const nameOf = (seat) => {
    if (seat === own) return (me.dataset.me && me.textContent) || _("Learner");
    return scores.length === 2 ? _("Opponent") : _("Player {n}", { n: seat + 1 });
  };
  return scores.map((_score, seat) => ({ name: nameOf(seat) }));
}
