// A finished game, move by move. The address always names the position in sight.

import { ApiError } from "../api.js";
import { find, findAll, h, icon, pageData, render, toast } from "../dom.js";
import { _, likelihood } from "../i18n.js";
import { seatNames } from "../names.js";
import { showSeats } from "../seats.js";
import "../sharing.js";
import { setNotice, tightScreen } from "../stage/notices.js";
import { selectTab, setDrawer } from "../stage/panel.js";
import { makeScene, Stage } from "../stage/stage.js";
import { wireSteps } from "../stage/steps.js";
import { logNotes } from "../table/story.js";
import { Comments } from "./comments.js";
import { Frames } from "./frames.js";
import { Opinions } from "./opinions.js";
import { offerRetry, retry } from "./retry.js";
import { Review } from "./review.js";
import { slipList, Summary } from "./summary.js";

const AUTOPLAY_PAUSE = 900;

const page = pageData();
/** @type {import("../table/types.js").Table} */
const table = page.table;
const names = seatNames(table.seats);
const stage = await Stage.load(page.board);
const frames = new Frames(table.id);
const opinions = new Opinions(table.id);
const review = new Review(table.id, reviewed, settling);
const scrubber = find("#scrubber", HTMLInputElement);
const eyes = find("#eyes", HTMLSelectElement);
const openHands = find("#open-hands", HTMLInputElement);
let ply = 0;
/** The seat to move in the position last drawn. */
let turn = 0;
let request = 0;
let autoplay = 0;
/** @type {Summary | undefined} */
let summary;
/** @type {Comments | undefined} */
let comments;

/** @param {number} wanted @param {string | null} [pointed] a move to point out @param {boolean} [playing] */
async function go(wanted, pointed = null, playing = false) {
  if (!playing) setAutoplay(false);
  const mine = ++request;
  ply = Math.max(0, Math.min(table.ply, Math.trunc(wanted) || 0));
  showPlace();
  try {
    const { view, hands } = await frames.at(ply, Number(eyes.value));
    if (mine !== request) return;
    turn = view.turn;
    const suggestion = showReview(pointed);
    const shown = stage.board.scene?.view;
    const { id, seats, seat, hotseat } = table;
    showSeats({ id, seats, seat, hotseat, turn: view.winners ? null : view.turn });
    await stage.show(
      makeScene({
        view,
        options: table.options,
        seats: names.map((name) => ({ name })),
        movers: table.movers,
        notes: logNotes(table, ply),
        hands: openHands.checked ? hands : null,
        suggestion,
        animate: shown?.seat === view.seat && shown?.moves.length === ply - 1,
      }),
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setAutoplay(false);
    toast(error.message, "error");
  }
}

let addressTimer = 0;

/** Whether the review lies open over the board, as it should again after a reload. */
const isReading = () =>
  find("#open-panel").offsetWidth > 0 &&
  document.querySelector("#panel.open #pane-review:not([hidden])") !== null &&
  location.hash.includes("review");

function showPlace() {
  scrubber.value = String(ply);
  // A position has the number of the move that is made from it, as in the review.
  const [ended, total] = [ply === table.ply, table.ply];
  scrubber.ariaValueText = ended ? _("End") : _("Move {ply} of {total}", { ply: ply + 1, total });
  render(find("#place"), ended ? _("End") : `${ply + 1} / ${total}`);
  const place = `#ply=${ply}&seat=${eyes.value}${openHands.checked ? "&hands=open" : ""}`;
  const link = find("#share input", HTMLInputElement);
  link.value = link.value.split("#")[0] + place;
  for (const each of findAll("[data-analyses]")) each.setAttribute("href", analysisPath());
  // Browsers refuse too many changes of address in a row, as scrubbing would make.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", place + (isReading() ? "&review" : "")),
    300,
  );
}

/** @param {import("./review.js").Reviewed} result */
function reviewed(result) {
  const reviewAgain = () => {
    summary = undefined;
    review.start();
  };
  summary = new Summary(table, page, result, { seek: (ply) => go(ply), study, reviewAgain });
  if (result.commentary) comments = new Comments(result.commentary, page.words, names, study);
  find("#tab-choices").hidden = !comments;
  document.body.classList.toggle("reviewed", Boolean(comments));
  go(ply);
}

/** The slips of the seat in view, while the review goes on. @param {import("../server.js").Commentary} soFar */
function settling(soFar) {
  comments = new Comments(soFar, page.words, names, study);
  const own = soFar.comments.filter(({ seat }) => seat === Number(eyes.value));
  return slipList(own, page.words, study);
}

/** Return the move for the board to point out. @param {string | null} pointed */
function showReview(pointed) {
  const [seat, comment] = [Number(eyes.value), comments?.byPly.get(ply)];
  const better = comment?.is_slip && comment.seat === seat ? comment.choices[0].move : null;
  const isOpenEnd = ply === table.ply && !table.winners;
  const lacksReason = comment && !comment.reason && (comment.is_slip || comment.grade === "best");
  const [at, asked] = [ply, (isOpenEnd || lacksReason) && !autoplay];
  const opinion = opinions.at(ply, asked ? () => at === ply && go(ply, pointed) : null);
  const told =
    comment && opinion?.reason
      ? { ...comment, reason: opinion.reason, marks: opinion.marks }
      : comment;
  summary?.show(seat, ply);
  comments?.show(told, pointed ?? better, isOpenEnd);
  const open = (/** @type {string} */ label, /** @type {string} */ path) => ({
    label,
    run: () => location.assign(path),
  });
  const lesson = better && page.kinds[comment?.kind ?? ""]?.lesson;
  const actions = [
    ...(better ? [{ label: _("Try again from here"), run: () => retry(table, ply, seat) }] : []),
    ...(isOpenEnd
      ? [{ label: _("Play on"), primary: !tightScreen.matches, run: () => retry(table, ply, turn) }]
      : []),
    ...((better || isOpenEnd) && page.hasAnalysis ? [open(_("Analyse"), analysisPath())] : []),
    ...(lesson ? [open(_("Lesson"), lesson)] : []),
  ];
  const words = isOpenEnd ? lastWord(opinion) : told && comments?.notice(told, pointed);
  setNotice("comment", words && { ...words, more: _("Why?"), actions });
  return pointed ?? better ?? (isOpenEnd && seat === turn ? (opinion?.best ?? null) : null);
}

/** On the last position of a game that was never finished. @param {import("../server.js").Opinion} [opinion] */
function lastWord(opinion) {
  if (!opinion?.best) return { title: _("Unfinished"), text: _("The game stops here.") };
  const { best: move, chance, reason, marks } = opinion;
  const values = { name: names[turn], move: page.words[move], chance: likelihood(chance ?? 0) };
  const best = _("Best for {name}: {move} ({chance})", values);
  if (tightScreen.matches)
    return { title: `${values.name} (${values.chance})`, text: `${best}. ${reason}`, marks };
  return { title: best, text: reason ?? "", marks };
}

const analysisPath = () => `/t/${table.id}/analyse?ply=${ply}`;

/** @param {number} at @param {number} seat @param {string} move */
function study(at, seat, move) {
  if (eyes.value !== String(seat)) toast(_("Now seen by {name}.", { name: names[seat] }));
  eyes.value = String(seat);
  setDrawer(false);
  go(at, move);
}

/** @param {boolean} on */
function setAutoplay(on) {
  const run = (autoplay = on ? request + 1 : 0);
  find("#autoplay").ariaPressed = String(on);
  render(find("#autoplay"), icon(on ? "pause" : "play"));
  const step = async () => {
    if (autoplay !== run) return;
    await go(ply + 1, null, true);
    if (ply === table.ply) setAutoplay(false);
    else setTimeout(step, AUTOPLAY_PAUSE);
  };
  if (on && ply === table.ply) ply = -1;
  if (on) step();
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  eyes.value = wanted.get("seat") ?? "";
  eyes.value ||= String(table.seat ?? 0);
  openHands.checked = wanted.has("hands");
  if (wanted.has("review")) {
    selectTab("review");
    setDrawer(true);
    review.start();
  }
  go(Number(wanted.get("ply") ?? (wanted.has("review") ? table.ply : 0)));
}

wireSteps({
  Home: () => go(0),
  ArrowLeft: () => go(ply - 1),
  ArrowRight: () => go(ply + 1),
  End: () => go(table.ply),
});
scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
for (const field of [eyes, openHands]) field.addEventListener("change", () => go(ply));
find("#autoplay").addEventListener("click", () => setAutoplay(!autoplay));
find("[data-opens=retry]").addEventListener("click", () => {
  setAutoplay(false);
  offerRetry(table, ply, ply === table.ply ? turn : Number(eyes.value));
});
addEventListener("hashchange", followAddress);
tightScreen.addEventListener("change", () => go(ply));

render(
  eyes,
  names.map((name, seat) => h("option", { value: seat }, name)),
);
const rivals = table.seats.filter(({ level }) => level && level !== "random");
find("#retry-level", HTMLSelectElement).value = rivals[0]?.level ?? "medium";
followAddress();
