// The Time Splicers board. A pointer or the focus shows a move's preview before the click. A finger
// cannot, so a tap aims, and Confirm or a tap on the place aimed at makes the move. A second tap on
// a card in hand puts it back. An overflow is always confirmed.

import { motionAllowed } from "/static/js/board.js";
import { announce } from "/static/js/dom.js";
import { Draft, StepBoard } from "/static/js/kit/step-board.js";
import { gesture, proclaim, setOff } from "./effects.js";
import { layout } from "./layout.js";
import { whyNot } from "./prompt.js";
import { scoreReport, trackerReport } from "./reports.js";
import { aimOf, overflows, pathsOf } from "./steps.js";
import { openRecap } from "./story.js";
import { log } from "./words.js";

/** @import { GameEvent, Previews, Scene, View } from "./types.js" */

const NUDGE_AFTER_MS = 4000;

/** @extends {StepBoard<View, Previews>} */
export default class SplicersBoard extends StepBoard {
  home = ".ts-end[data-ready], .ts-layout:not(:has(.ts-end[data-ready])) [data-ready]";
  forced = "end";
  pathsOf = pathsOf;
  summary = scoreReport;
  /** The position just after a move, shown while its events are animated. @type {{view: View, events: GameEvent[]} | null} */
  #staged = null;
  /** The move under the pointer or the focus. @type {string | null} */
  #glance = null;
  /** @type {string | null} */
  #note = null;
  #nudge = false;
  /** Views carry only the latest events, so the log keeps the earlier ones. @type {GameEvent[]} */
  #events = [];
  #timer = 0;
  /** @type {Promise<unknown>} */
  #sliding = Promise.resolve();

  constructor() {
    super();
    this.addEventListener("pointermove", ({ pointerType, target, buttons }) => {
      if (pointerType !== "touch" && !buttons) this.#glanceAt(target);
    });
    this.addEventListener("pointerleave", () => this.#glanceAt(null));
    // After the redraw, which may be what moved the focus.
    this.addEventListener("focusin", ({ target }) =>
      queueMicrotask(() => {
        if (target instanceof Element && target.matches(":focus-visible")) this.#glanceAt(target);
      }),
    );
  }

  connectedCallback() {
    this.classList.add("splicers");
  }

  /** @param {string} move @param {boolean} byFinger */
  asksFirst(move, byFinger) {
    if (move === "end" || move === aimOf(this.draft)) return false;
    return byFinger || overflows(/** @type {Scene} */ (this.scene), move);
  }

  /** @param {Scene} scene */
  layout(scene) {
    const draft = this.#staged ? new Draft([]) : this.draft;
    const shown = aimOf(draft) ?? this.#glance;
    return layout({
      scene,
      view: this.#staged?.view ?? (this.sent ? gesture(scene.view, this.sent) : scene.view),
      draft,
      shown,
      marked: this.#staged?.events ?? ((shown && scene.previews?.moves[shown]?.events) || []),
      note: this.#note,
      nudge: this.#nudge,
      recap: () => openRecap(scene, (ply) => this.rewind(ply)),
    });
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  async draw(scene, previous) {
    const [ply, before] = [scene.view.moves.length, previous?.view.moves.length ?? 0];
    const offer = (/** @type {Scene | null} */ each) => `${each?.legal} ${each?.suggestion}`;
    if (ply !== before || offer(scene) !== offer(previous)) this.#forget();
    if (ply < before) this.querySelector(".ts-banner")?.remove();
    this.#staged = null;
    await super.draw(scene, previous);
    this.#watchForEnd();
  }

  /** @param {Scene} previous @param {boolean} shown */
  async playOut({ view: before }, shown) {
    const scene = /** @type {Scene} */ (this.scene);
    const ply = before.moves.length;
    const move = scene.view.moves[ply];
    const events = scene.view.events.filter((event) => event.ply === ply);
    if (events.length && motionAllowed()) {
      const staged = (this.#staged = { view: gesture(before, move), events });
      await (shown ? this.#sliding.then(() => this.update()) : this.#slideFromPlayer(before.turn));
      proclaim(this, scene, events, before.turn);
      await setOff(this, events, before.turn);
      if (this.#staged !== staged) return;
      this.#staged = null;
    } else proclaim(this, scene, events, before.turn);
    const sliding = this.#slideFromPlayer(before.turn);
    // The end of a turn has nothing to watch, so the next move need not wait for it.
    if (move !== "end") await sliding;
  }

  showStep() {
    this.#forget();
    this.#sliding = this.slide();
    this.#watchForEnd();
  }

  /** @param {string} step @param {DOMRect} [from] */
  choose(step, from) {
    if (!this.#staged) super.choose(step, from);
  }

  /** An unlit card may still be reached at a price, which the player must confirm. @param {string} step */
  stray(step) {
    const { scene } = this;
    const ways = ["jump", "vortex"]
      .map((tool) => this.draft.at([tool, step]))
      .filter((way) => way.move);
    const way = ways.find(({ move }) => move === scene?.suggestion) ?? ways[0];
    if (way) return this.redraft(way);
    super.stray(step);
    // A tutorial, which narrows the moves, gives its own answer.
    if (!scene?.legal.length || scene.legal.length < scene.view.legal.length || this.sent) return;
    this.draft = this.draft.cleared();
    this.#note = whyNot(scene, step);
    announce(this.#note);
    this.update();
  }

  /** @param {Scene} scene */
  logLines(scene) {
    const { events } = scene.view;
    this.#events = [...this.#events.filter(({ ply }) => ply < events[0]?.ply), ...events];
    return log(scene, this.#events);
  }

  /** @param {Scene} scene */
  tracker({ view, previews }) {
    return previews && trackerReport(view, previews.tracker);
  }

  #forget() {
    [this.#glance, this.#note, this.#nudge] = [null, null, false];
  }

  /** A new card comes from the deck to the hand, or from its player to the table. @param {number} seat */
  #slideFromPlayer(seat) {
    return this.slide((piece) =>
      this.querySelector(
        piece.closest(".ts-hand") ? ".ts-piles" : `.ts-player[data-meeple="${seat}"]`,
      ),
    );
  }

  /** @param {EventTarget | null} target */
  #glanceAt(target) {
    const control = target instanceof Element ? target.closest("[data-move]") : null;
    const glance = control?.getAttribute("data-move") ?? null;
    if (glance === this.#glance) return;
    this.#glance = glance;
    if (glance) this.#note = null;
    this.update();
  }

  /** Nudge a player who could end the turn, and has not. */
  #watchForEnd() {
    const { moves, steps } = this.draft;
    clearTimeout(this.#timer);
    if (!moves.includes("end") || steps.length) return;
    this.#timer = setTimeout(() => {
      this.#nudge = true;
      this.update();
    }, NUDGE_AFTER_MS);
  }
}
