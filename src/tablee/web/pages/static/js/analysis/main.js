// The analysis board. The address always names the position in sight, so it can be passed on.

import { ApiError, guarded, post } from "../api.js";
import { find, findAll, pageData, toast } from "../dom.js";
import { _, likelihood } from "../i18n.js";
import { ensurePlayer } from "../player.js";
import { showSeats } from "../seats.js";
import "../sharing.js";
import { setNotice, tightScreen } from "../stage/notices.js";
import { setDrawer } from "../stage/panel.js";
import { aidsWanted, makeScene, Stage } from "../stage/stage.js";
import { wireSteps } from "../stage/steps.js";
import { DealtCards } from "./dealt.js";
import { margin, Panes } from "./panes.js";
import { Study } from "./study.js";
import { Tree } from "./tree.js";

/** @import { MoveValue } from "../server.js" */

/** A smaller gap in chance has no reason worth giving. */
const NOTICEABLE = 0.025;

const page = pageData();
/** @type {Record<string, string>} */
const words = page.words;
const [stage, cards] = await Promise.all([Stage.load(page.board), import(page.setup)]);
const tree = new Tree(page.position, history.state);
// A position may come from anybody's side of a replay, so no seat is taken for the visitor's.
const seats = Array.from((await tree.end(0)).view.scores, (_score, seat) => ({
  name: _("Player {n}", { n: seat + 1 }),
}));
const panes = new Panes(words, seats, page.digits);
const dealtCards = new DealtCards(cards, seats, async (swap) =>
  go(await tree.swapped(tree.at, swap)),
);
/** By position. @type {Map<string, Study>} */
const studies = new Map();
/** The move that the player has asked about. @type {string | null} */
let chosen = null;
let request = 0;

/** @param {number} index */
function studyOf(index) {
  const position = tree.known(index)?.position;
  if (position && !studies.has(position)) {
    const isInSight = () => tree.known(tree.at)?.position === position;
    studies.set(position, new Study(position, isInSight, () => isInSight() && showFindings()));
  }
  return studies.get(position ?? "");
}

/** @param {number} index @param {string | null} [move] one to ask about */
async function go(index, move = null) {
  const mine = ++request;
  const end = await tree.end(index);
  if (mine !== request) return;
  studyOf(tree.at)?.stop();
  tree.at = index;
  chosen = move && end.view.legal.includes(move) ? move : null;
  showPlace();
  showFindings();
  consult();
}

/** Have the position evaluated, and the move in question explained. */
async function consult() {
  const study = studyOf(tree.at);
  await study?.evaluate(chosen);
  const pair = study && study === studyOf(tree.at) && compared(study.values);
  if (pair) await study.explain(...pair);
}

/** The best move, and the chosen one or else the first that is clearly worse. @param {MoveValue[]} values @returns {[string, string] | null} */
function compared([best, ...others]) {
  const inQuestion = others.filter(
    ({ move }) => !chosen || chosen === best.move || move === chosen,
  );
  const behind = inQuestion.filter(({ chance }) => best.chance - chance >= NOTICEABLE);
  // A gap within its error seldom has a cause that playouts can find.
  const worse =
    behind.find(({ chance, error }) => best.chance - chance >= NOTICEABLE + 2 * error) ?? behind[0];
  return worse ? [best.move, worse.move] : null;
}

function showPlace() {
  const { position, dealt } = tree.known(tree.at) ?? { position: null, dealt: [] };
  const query = `?position=${position ?? tree.position}`;
  history.replaceState(tree.saved(), "", query);
  find("#share input", HTMLInputElement).value = `${page.base}/analyse${query}`;
  for (const link of findAll("[data-edits]")) link.setAttribute("href", `/analyse/set-up${query}`);
  for (const button of findAll("[data-opens=play]")) button.toggleAttribute("disabled", !position);
  find("[data-opens=dealt]", HTMLButtonElement).disabled = !dealt.length;
  dealtCards.show(dealt);
}

/** What the board shows. @type {{end?: unknown, suggestion?: string | null}} */
let drawn = {};

function showFindings() {
  const [end, study] = [tree.known(tree.at), studyOf(tree.at)];
  if (!end) return;
  const { view, previews } = end;
  panes.showMoves(study ?? null, view.turn, chosen, choose);
  panes.showLines(tree, studyOf, (index) => act(() => (setDrawer(false), go(index))));
  setNotice("verdict", study ? verdict(study, view.turn) : result(view));
  const suggestion = chosen ?? study?.values[0]?.move ?? null;
  // A deeper look reports several times a second, which must not disturb a half-made move.
  if (end === drawn.end && suggestion === drawn.suggestion) return;
  drawn = { end, suggestion };
  const options = page.options;
  const aids = { previews: aidsWanted() ? previews : null };
  const movers = tree.moversTo(tree.at);
  showSeats({ seats, turn: view.winners ? null : view.turn });
  stage.show(makeScene({ view, options, seats, movers, legal: view.legal, suggestion, ...aids }));
}

/** @param {Study} study @param {number} seat @returns {import("../stage/notices.js").Notice} */
function verdict(study, seat) {
  const { values, trouble } = study;
  const rank = Math.max(
    0,
    values.findIndex(({ move }) => move === chosen),
  );
  const [value, name] = [values[rank], seats[seat].name];
  const title = _("{name} to move", { name });
  if (!value) return { title, text: trouble || _("The expert is thinking…") };
  const pair = compared(values);
  const found = pair && study.reason(...pair);
  const figures = {
    name,
    move: words[value.move],
    chance: [likelihood(value.chance), margin(value)].filter(Boolean).join(" "),
    best: words[values[0].move],
    top: likelihood(values[0].chance),
  };
  const asGood = rank
    ? _("Its chance is about the same.")
    : _("Other moves have about the same chance.");
  const reason = pair ? (found?.reason ?? (trouble || _("The expert is thinking…"))) : asGood;
  const heading = rank
    ? _("{name}: {move} ({chance})", figures)
    : _("Best for {name}: {move} ({chance})", figures);
  const sentences = [
    tightScreen.matches && `${heading}.`,
    rank > 0 && _("The best is “{best}” ({top}).", figures),
    !rank && found && _("Why not another move?"),
    values.length > 1 && reason,
  ];
  const lesson = found?.lesson;
  return {
    title: tightScreen.matches ? `${name} (${figures.chance})` : heading,
    text: sentences.filter(Boolean).join(" "),
    marks: found?.marks,
    more: _("Why?"),
    actions: [
      { label: _("Play this"), primary: !tightScreen.matches, run: () => play(value.move) },
      ...(lesson ? [{ label: _("Lesson"), run: () => location.assign(lesson) }] : []),
    ],
  };
}

/** @param {import("../board.js").View} view */
function result({ winners, scores }) {
  const [winner, ...others] = winners ?? [];
  const title = others.length ? _("It is a tie.") : _("{name} wins.", { name: seats[winner].name });
  return { title, text: scores.map((score, seat) => `${seats[seat].name} ${score}`).join(" · ") };
}

/** @param {string} move */
function choose(move) {
  chosen = move;
  setDrawer(false);
  showFindings();
  consult();
}

/** @param {string} move */
async function play(move) {
  try {
    await go(await tree.after(tree.at, move));
  } catch (error) {
    stage.board.refused();
    throw error;
  }
}

/** Unlike `guarded`, this lets a later step overtake an earlier one. @param {() => Promise<unknown>} action */
function act(action) {
  action().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, "error");
  });
}

async function playFromHere() {
  await ensurePlayer();
  const level = find("#play-level", HTMLSelectElement).value;
  const { id } = await post("/parts/analysis/play", {
    position: tree.known(tree.at)?.position,
    level,
  });
  location.assign(`/t/${id}`);
}

stage.onMove(guarded(play));
tightScreen.addEventListener("change", showFindings);
wireSteps({
  Home: () => act(() => go(0)),
  ArrowLeft: () => act(() => go(Math.max(0, tree.nodes[tree.at].parent))),
  ArrowRight: () => act(() => go(tree.childrenOf(tree.at).at(-1) ?? tree.at)),
});
find("#start-game").addEventListener("click", guarded(playFromHere));
act(() => go(tree.at, new URLSearchParams(location.search).get("move")));
