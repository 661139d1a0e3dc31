// A lesson on the real board. The engine has played it through: each step comes with its position.

import { guarded, post } from "./api.js";
import { animate } from "./board.js";
import { find, pageData } from "./dom.js";
import { _ } from "./i18n.js";
import { ensurePlayer } from "./player.js";
import { seatNames } from "./names.js";
import { showSeats } from "./seats.js";
import { sound } from "./sounds.js";
import { setNotice } from "./stage/notices.js";
import { aidsWanted, makeScene, Stage } from "./stage/stage.js";

/** @typedef {{say: string | null, move: string | null, view: import("./board.js").View, previews: unknown}} Step */

const OTHERS_PAUSE = 1100;

/** @type {{board: string, game: string, options: Record<string, unknown>, steps: Step[]}} */
const { board, game, options, steps } = pageData();
const stage = await Stage.load(board);
/** @type {Partial<import("./table/types.js").Seat>[]} */
const seats = steps[0].view.scores.map((_score, seat) =>
  seat ? { kind: "bot" } : { name: _("Learner") },
);
const names = seatNames(seats).map((name) => ({ name }));

/** @type {(value?: unknown) => void} */
let proceed = () => {};
stage.onMove(() => proceed());

/** @param {Step} step @param {boolean} mine */
function draw({ view, move, previews }, mine) {
  showSeats({ seats, turn: view.winners ? null : view.turn });
  const offer = mine && move ? { legal: [move], suggestion: move } : {};
  return stage.show(
    makeScene({
      view,
      options,
      seats: names,
      previews: aidsWanted() ? previews : null,
      ...offer,
      animate: stage.board.scene !== null,
    }),
  );
}

async function playBot() {
  await ensurePlayer();
  const table = await post("/api/tables", {
    game,
    seats: seats.map(({ kind }) => (kind ? "bot:easy" : "me")),
  });
  location.assign(`/t/${table.id}`);
}

find("#first-game").addEventListener("click", guarded(playBot));

let text = "";
for (const [index, step] of steps.entries()) {
  const mine = step.move !== null && step.view.turn === 0;
  const last = index === steps.length - 1;
  // The others' moves wait for a click when there is something to read first.
  const waits = !mine && (step.move === null || step.say !== null);
  const done = new Promise((resolve) => (proceed = resolve));
  const finish = () => find("#graduation", HTMLDialogElement).showModal();
  text = step.say ?? text;
  find("#progress", HTMLProgressElement).value = (index + 1) / steps.length;
  const action = {
    label: last ? _("Finish") : _("Next"),
    primary: true,
    run: last ? finish : proceed,
  };
  setNotice("lesson", { text, actions: waits ? [action] : [] });
  if (step.say) animate(find("#notices"), [{ opacity: 0.3 }, {}]);
  document.body.dataset.step = String(index);
  await draw(step, mine);
  if (waits) find("#notices button").focus();
  else if (!mine) setTimeout(proceed, OTHERS_PAUSE);
  await done;
  if (step.move) sound("move");
}
