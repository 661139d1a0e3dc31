// A lesson on the real board. The engine has played it through: each step comes with its position.
// The address names the step, so a reload stays there.

import { guarded, post } from "./api.js";
import { animate } from "./board.js";
import { find, findAll, pageData, render, toast } from "./dom.js";
import { _ } from "./i18n.js";
import { seatNames } from "./names.js";
import { ensurePlayer } from "./player.js";
import { showSeats } from "./seats.js";
import { sound } from "./alerts/sounds.js";
import { aidsWanted, makeScene, Stage } from "./stage/stage.js";

/**
 * @typedef {object} Step
 * @property {string | null} say
 * @property {string | null} move
 * @property {string | null} doing The move in words.
 * @property {string | null} look
 * @property {import("./board.js").View} view
 * @property {unknown} previews
 */

const OTHERS_PAUSE = 700;

/** @type {{board: string, game: string, options: Record<string, unknown>, steps: Step[]}} */
const { board, game, options, steps } = pageData();
const stage = await Stage.load(board);
/** @type {Partial<import("./table/types.js").Seat>[]} */
const seats = steps[0].view.scores.map((_score, seat) =>
  seat ? { kind: "bot" } : { name: _("Learner") },
);
const names = seatNames(seats).map((name) => ({ name }));
const movers = steps.filter(({ move }) => move).map(({ view }) => view.turn);
const [back, next] = ["#back", "#next"].map((selector) => find(selector, HTMLButtonElement));
let index = 0;
let timer = 0;

/** @param {Step} step */
const isMine = ({ move, view }) => move !== null && view.turn === 0;
/** The others' moves wait for a click when there is something to read first. @param {Step} step */
const waits = (step) => !isMine(step) && (step.move === null || step.say !== null);
/** The step whose text is still shown at this step. @param {number} at */
const spokenAt = (at) =>
  Math.max(
    0,
    steps.findLastIndex(({ say }, n) => say !== null && n <= at),
  );

/** @param {number} wanted */
async function go(wanted) {
  clearTimeout(timer);
  render(find("#toasts"));
  const onward = wanted === index + 1;
  if (onward && steps[index].move) sound("move");
  index = Math.max(0, Math.min(steps.length - 1, Math.trunc(wanted) || 0));
  const step = steps[index];
  history.replaceState(null, "", `#step=${index}`);
  showWords(step);
  const { view, move, previews } = step;
  showSeats({ seats, turn: view.winners ? null : view.turn });
  const offer = isMine(step) && move ? { legal: [move], suggestion: move } : {};
  const aids = { previews: aidsWanted() ? previews : null };
  await stage.show(
    makeScene({ view, options, seats: names, movers, ...aids, ...offer, animate: onward }),
  );
  if (step !== steps[index]) return;
  document.body.dataset.step = String(index);
  if (waits(step)) next.focus();
  else if (!isMine(step)) timer = setTimeout(() => go(index + 1), OTHERS_PAUSE);
}

/** @param {Step} step */
function showWords(step) {
  find("#progress", HTMLProgressElement).value = (index + 1) / steps.length;
  render(find("#lesson p"), steps[spokenAt(index)].say);
  if (step.say) animate(find("#lesson p"), [{ opacity: 0.3 }, {}]);
  render(next, index === steps.length - 1 ? _("Finish") : _("Next"));
  document.body.toggleAttribute("data-reading", waits(step));
  next.disabled = !waits(step);
  back.disabled = index === 0;
}

function pointAtFigure() {
  for (const figure of findAll("[data-figure]"))
    figure.toggleAttribute("data-pointed", figure.dataset.figure === steps[index].look);
}

function answerWrongTap() {
  const step = steps[index];
  if (isMine(step)) toast(_("Not that one. For now: {move}.", { move: step.doing ?? "" }));
  else if (waits(step)) toast(_("Nothing to play yet: read on, then choose “Next”."));
}

async function playBot() {
  await ensurePlayer();
  const table = await post("/api/tables", {
    game,
    seats: seats.map(({ kind }) => (kind ? "bot:easy" : "me")),
  });
  location.assign(`/t/${table.id}`);
}

stage.onMove(() => go(index + 1));
addEventListener("drawn", pointAtFigure);
addEventListener("stray", answerWrongTap);
back.addEventListener("click", () => go(spokenAt(index - 1)));
next.addEventListener("click", () =>
  index < steps.length - 1 ? go(index + 1) : find("#graduation", HTMLDialogElement).showModal(),
);
find("#first-game").addEventListener("click", guarded(playBot));
index = Number(new URLSearchParams(location.hash.slice(1)).get("step"));
go(index);
