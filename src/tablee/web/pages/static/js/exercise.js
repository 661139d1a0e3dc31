// A puzzle, a lesson's exercise or a mistake, on the real board. The server judges each attempt.

import { guarded, post } from "./api.js";
import { find, h, pageData, render } from "./dom.js";
import { _ } from "./i18n.js";
import { learnerSeats } from "./learner.js";
import { ensurePlayer } from "./player.js";
import { showSeats } from "./seats.js";
import { sound } from "./alerts/sounds.js";
import { showMarks } from "./stage/marks.js";
import { aidsWanted, makeScene, Stage } from "./stage/stage.js";

/**
 * `lesson` is the address of the lesson that the exercise belongs to, if it does.
 * @type {{board: string, words: Record<string, string>, options: Record<string, unknown>,
 *   view: import("./board.js").View, previews: unknown, made: string | null, path: string,
 *   next: string, lesson?: string}}
 */
const { board, words, options, view, previews, made, path, next, lesson } = pageData();
const stage = await Stage.load(board);
const seats = learnerSeats(view);
const [solution, onward] = ["#back", "#next"].map((selector) => find(selector, HTMLButtonElement));
/** The last wrong try, which the solution is compared with. @type {string | null} */
let tried = null;

/** @param {string} headline @param {import("./dom.js").Leaf[]} parts sentences and links */
function say(headline, ...parts) {
  const box = find("#lesson p");
  render(
    box,
    h("strong", {}, headline),
    parts.filter(Boolean).flatMap((part) => [" ", part]),
  );
  box.scrollTop = 0;
}

/** @param {string | null} href @param {string} label */
const link = (href, label) => href && h("a", { href }, label);

/** @param {string | null} answer the move to point out, once the exercise is over */
function draw(answer) {
  showSeats({ seats, turn: view.turn });
  const aids = { previews: aidsWanted() ? previews : null };
  const legal = answer ? [] : view.legal;
  return stage.show(makeScene({ view, options, seats, ...aids, legal, suggestion: answer }));
}

/** @param {string | null} move null to give up */
async function attempt(move) {
  /** @type {import("./server.js").Outcome} */
  const outcome = await (lesson ? Promise.resolve() : ensurePlayer())
    .then(() => post(path, { move, tried }))
    .catch((error) => {
      draw(null);
      throw error;
    });
  const { right, best, distance, reason, note } = outcome;
  document.body.dataset.outcome = right ? "right" : best ? "shown" : "wrong";
  showMarks(outcome.marks);
  if (!best) {
    tried = move;
    const isOwn = move === made && !lesson;
    const headline = isOwn ? _("That is the move that you made.") : distance;
    say(headline ?? "", reason, _("Try again, or ask for the solution."));
    return draw(null);
  }
  const answer = { move: words[best] };
  const links = [
    link(outcome.analysis, _("Analyse this position")),
    !lesson && link(outcome.lesson, _("Read the lesson")),
  ];
  if (right) {
    const better =
      move !== best && _("The expert would choose “{move}”, which is as good.", answer);
    say(_("Well done!"), better, reason, note, ...links);
    sound("win");
  } else say(_("Solution: {move}.", answer), reason, note, ...links);
  document.body.toggleAttribute("data-reading", true);
  [solution.disabled, onward.disabled] = [true, false];
  await draw(right ? move : best);
  onward.focus();
}

function task() {
  if (!made) return _("One move is clearly the best. Find it.");
  const values = { move: words[made] };
  return lesson
    ? _("“{move}” is tempting. Find a better move.", values)
    : _("You chose “{move}”. Find a better move.", values);
}

const guardedAttempt = guarded(attempt);
stage.onMove(guardedAttempt);
solution.addEventListener("click", () => guardedAttempt(null));
onward.addEventListener("click", () => location.assign(next));
const isDaily = new URLSearchParams(location.search).has("daily");
say(
  `${find("#lesson").ariaLabel}.`,
  task(),
  isDaily && _("Only your first try counts for the streak."),
);
draw(null);
