// The Time Splicers board: it decides which position is on show, and when the next one follows.

import { Board, glide, keepingFocus, motionAllowed, positions } from "/static/js/board.js";
import { fill, find } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { Choice } from "./choice.js";
import { gesture, proclaim, setOff } from "./effects.js";
import { Input } from "./input.js";
import { layout } from "./layout.js";
import { light } from "./lights.js";
import { prompt } from "./prompt.js";
import { scoreReport, trackerReport } from "./reports.js";
import { log } from "./words.js";

/** @import { GameEvent, Previews, Scene, View } from "./types.js" */

const NUDGE_AFTER_MS = 4000;
const AUTOMATIC_END_AFTER_MS = 600;

/** @extends {Board<View, Previews>} */
export default class SplicersBoard extends Board {
  #choice = new Choice();
  /** A move's gesture, shown until its outcome is known and has been played out. @type {View | null} */
  #staged = null;
  /** The gesture's animation. @type {Promise<unknown>} */
  #gliding = Promise.resolve();
  /** What the elements on the page were built from. */
  #built = "";
  /** Views carry only the latest events, so the log keeps the earlier ones. @type {GameEvent[]} */
  #events = [];
  #timer = 0;
  /** After a take-back or a refusal, ending the turn unasked would only redo it. */
  #undone = false;

  constructor() {
    super();
    new Input(this);
  }

  connectedCallback() {
    this.classList.add("splicers");
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  /** @returns {import("./lights.js").Moment} */
  get moment() {
    const scene = /** @type {Scene} */ (this.scene);
    const legal = this.#staged ? [] : scene.legal;
    return { scene, view: this.#staged ?? scene.view, legal, choice: this.#choice };
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  async draw(scene, previous) {
    const { view } = scene;
    if (previous && same(previous.view, view)) {
      if (!same(previous.legal, scene.legal)) this.#choice = new Choice();
      return this.#render();
    }
    this.#choice = new Choice();
    this.#undone = view.moves.length < (previous?.view.moves.length ?? 0);
    const ply = view.moves.length - 1;
    const before = scene.animate && previous?.view.moves.length === ply ? previous.view : null;
    const events = before ? view.events.filter((event) => event.ply === ply) : [];
    if (before && motionAllowed()) return this.#playOut(before, view.moves[ply], events);
    this.#staged = null;
    this.#render();
    proclaim(this, events);
  }

  /** @param {string} move */
  play(move) {
    this.#choice = new Choice();
    this.#stage(gesture(this.moment.view, move));
    super.play(move);
  }

  refused() {
    this.#staged = null;
    this.#undone = true;
    super.refused();
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.#choice = choice;
    this.#light();
  }

  /** @param {Scene} scene */
  logLines(scene) {
    const { events } = scene.view;
    this.#events = [...this.#events.filter(({ ply }) => ply < events[0]?.ply), ...events];
    return log(scene, this.#events);
  }

  /** @param {Scene} scene */
  summary(scene) {
    return scoreReport(scene);
  }

  /** @param {Scene} scene */
  tracker({ view, previews }) {
    return previews && trackerReport(view, previews.tracker);
  }

  /** @param {View} before @param {string} move @param {GameEvent[]} events */
  async #playOut(before, move, events) {
    const staged = gesture(before, move);
    const overtaken = () => this.#staged !== staged;
    if (same(staged, this.#staged)) this.#staged = staged;
    else this.#stage(staged);
    await this.#gliding;
    if (overtaken()) return;

    await setOff(this, events, before.turn);
    if (overtaken()) return;
    this.#staged = null;
    this.#glideFrom(".ts-deck .ts-back");
  }

  /** @param {View} view */
  #stage(view) {
    this.#staged = view;
    this.#gliding = this.#glideFrom(`.ts-player[data-meeple="${view.turn}"]`);
  }

  /** Redraw, sliding the pieces. @param {string} source where new cards come from */
  #glideFrom(source) {
    const before = positions(this);
    this.#render();
    return glide(this, before, () => this.querySelector(source));
  }

  #render() {
    const { scene, view, legal } = this.moment;
    const built = JSON.stringify([view, scene.hands, scene.seats.map(({ name }) => name)]);
    const redraw = () => {
      if (built !== this.#built) {
        this.querySelector(".ts-layout")?.remove();
        this.prepend(layout(scene, view));
        this.#built = built;
      }
      this.#light();
    };
    keepingFocus(this, redraw, legal.includes("end") ? ".ts-end" : "[data-ready]");
  }

  #light() {
    const { moment } = this;
    const frame = find(".ts-layout", undefined, this);
    const { scene, view, legal } = moment;
    frame.toggleAttribute("data-active", legal.length > 0);
    const onlooker = view.seat === null || view.winners !== null || !scene.live;
    frame.toggleAttribute("data-still", onlooker && !legal.length && !scene.suggestion);
    light(this, moment);
    fill(find(".ts-prompt", undefined, this), prompt(moment));
    this.#watchForEnd();
  }

  /** End the turn for a player who can do nothing else, and nudge one who could. */
  #watchForEnd() {
    const { scene, legal, choice } = this.moment;
    const button = find(".ts-end", undefined, this);
    clearTimeout(this.#timer);
    if (!legal.includes("end") || choice.tool) {
      delete button.dataset.nudge;
    } else if (legal.length === 1 && scene.live && !this.#undone) {
      this.#timer = setTimeout(() => this.play("end"), AUTOMATIC_END_AFTER_MS);
    } else {
      this.#timer = setTimeout(() => (button.dataset.nudge = _("Done?")), NUDGE_AFTER_MS);
    }
  }
}

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
