// A puzzle, or a mistake to try again, on the real board. The server judges each attempt.

import { guarded, post } from "./api.js";
import { find, h, pageData, render } from "./dom.js";
import { _ } from "./i18n.js";
import { ensurePlayer } from "./player.js";
import { showSeats } from "./seats.js";
import { sound } from "./alerts/sounds.js";
import { aidsWanted, makeScene, Stage } from "./stage/stage.js";

/** @typedef {{right: boolean, best: string | null, reason: string | null, note: string | null}} Outcome */

/**
 * @type {{board: string, words: Record<string, string>, options: Record<string, unknown>,
 *   view: import("./board.js").View, previews: unknown, made: string | null, path: string, next: string}}
 */
const { board, words, options, view, previews, made, path, next } = pageData();
const stage = await Stage.load(board);
// The log names every player, so this seat needs a name too.
const ownName = find("[data-me]").dataset.me ? find("[data-me]").textContent : _("Learner");
/** @param {number} seat */
const otherName = (seat) =>
  view.scores.length === 2 ? _("Opponent") : _("Player {n}", { n: seat + 1 });
const seats = view.scores.map((_score, seat) => ({
  name: seat === view.seat ? ownName : otherName(seat),
}));
const [solution, onward] = ["#back", "#next"].map((selector) => find(selector, HTMLButtonElement));

/** @param {string} headline @param {...(string | false | null)} sentences */
function say(headline, ...sentences) {
  render(find("#lesson p"), h("strong", {}, headline), " ", sentences.filter(Boolean).join(" "));
}

/** @param {string | null} answer the move to point out, once the exercise is over */
function draw(answer) {
  showSeats({ seats, turn: view.turn });
  const aids = { previews: aidsWanted() ? previews : null };
  const legal = answer ? [] : view.legal;
  return stage.show(makeScene({ view, options, seats, ...aids, legal, suggestion: answer }));
}

/** @param {string | null} move null to give up */
async function attempt(move) {
  /** @type {Outcome} */
  const { right, best, reason, note } = await ensurePlayer()
    .then(() => post(path, { move }))
    .catch((error) => {
      draw(null);
      throw error;
    });
  document.body.dataset.outcome = right ? "right" : best ? "shown" : "wrong";
  if (!best) {
    const again =
      move === made
        ? _("That is the move that you made.")
        : _("There is a better move than “{move}”.", { move: words[move ?? ""] });
    say(again, _("Try again, or ask for the solution."));
    return draw(null);
  }
  const answer = { move: words[best] };
  if (right) {
    const better =
      move !== best && _("The expert would choose “{move}”, which is as good.", answer);
    say(_("Well done!"), reason, better, note);
    sound("win");
  } else say(_("Solution: {move}.", answer), reason, note);
  document.body.toggleAttribute("data-reading", true);
  [solution.disabled, onward.disabled] = [true, false];
  await draw(right ? move : best);
  onward.focus();
}

const guardedAttempt = guarded(attempt);
stage.onMove(guardedAttempt);
solution.addEventListener("click", () => guardedAttempt(null));
onward.addEventListener("click", () => location.assign(next));
const isDaily = new URLSearchParams(location.search).has("daily");
const heading = find("#lesson").ariaLabel ?? "";
if (made) say(`${heading}.`, _("You chose “{move}”. Find a better move.", { move: words[made] }));
else
  say(
    `${heading}.`,
    _("One move is clearly the best. Find it."),
    isDaily && _("Only your first try counts for the streak."),
  );
draw(null);
