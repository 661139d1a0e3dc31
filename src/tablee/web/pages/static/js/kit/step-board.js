// The board kit. A game says which steps make each move, and how its table looks; the kit turns
// taps, drags and keys into moves, and shows each at once. See docs/boards.md.

import { Board } from "../board.js";
import { findAll, h, render } from "../dom.js";
import { arrowKeys, draggable, keepingFocus, shortcuts } from "./gestures.js";
import { glide, positions } from "../motion.js";
import { Draft } from "./draft.js";

export { Draft };

/** @import { Scene, View } from "../board.js" */

/** Two steps that every board has: cancel the draft, and confirm its move. */
export const [CANCEL, CONFIRM] = ["kit:cancel", "kit:confirm"];

const FORCED_MOVE_PAUSE = 600;

/**
 * @template {View} [V=View]
 * @template [P=any]
 * @extends {Board<V, P>}
 */
export class StepBoard extends Board {
  draft = new Draft([]);
  /** The move that has been made here, until the server answers. @type {string | null} */
  sent = null;
  /** Where the focus goes when the focused control is removed or disabled. */
  home = "[data-choose]:not([aria-disabled='true'])";
  /** A move that is made for the player when they have no other, such as a pass. @type {string | null} */
  forced = null;
  #forcedTimer = 0;
  /** After a take-back or a refusal, a forced move would only redo what was undone. */
  #undone = false;
  #frame = h("div", { class: "board-frame" });
  #byFinger = false;
  /** The steps from before the drag, if it took one. @type {string[] | null} */
  #beforeDrag = null;

  constructor() {
    super();
    this.addEventListener("pointerdown", (down) => (this.#byFinger = down.pointerType === "touch"));
    this.addEventListener("click", (event) => this.#clicked(event));
    arrowKeys(this);
    shortcuts(this, () => this.draft.steps.length && this.#restart());
    draggable(this, {
      start: (item) => this.#lifted(item),
      drop: (target, from) => this.#dropped(target, from),
    });
  }

  /** The ways to make a move, the usual one first. @param {string} move @returns {string[][]} */
  pathsOf(move) {
    return [[move]];
  }

  /**
   * The whole board, with `this.draft` and `this.sent` laid over the scene.
   * @abstract @param {Scene<V, P>} scene @returns {import("../dom.js").Child}
   */
  layout(scene) {
    throw new Error("A board must implement layout()");
  }

  /** Whether a whole move waits to be confirmed. @param {string} move @param {boolean} byFinger */
  asksFirst(move, byFinger) {
    return false;
  }

  /**
   * Show the move that led to this scene. The next scene waits for it.
   * @param {Scene<V, P>} previous @param {boolean} shown whether it was on the board as `sent`
   * @returns {void | Promise<unknown>}
   */
  playOut(previous, shown) {
    return this.slide();
  }

  /**
   * Show a change in `draft` or `sent`.
   * @param {Draft} before @param {DOMRect} [from] where a dragged piece was let go
   */
  showStep(before, from) {
    this.slide();
  }

  /** Answer a step that leads to no move. @param {string} step */
  stray(step) {
    this.dispatchEvent(new Event("stray", { bubbles: true }));
  }

  /** @param {Scene<V, P>} scene @param {Scene<V, P> | null} previous @returns {void | Promise<unknown>} */
  draw(scene, previous) {
    const [made, moves] = [previous?.view.moves ?? [], scene.view.moves];
    const onward = previous?.seat === scene.seat && made.every((move, ply) => move === moves[ply]);
    const same = onward && made.length === moves.length;
    const shown = this.sent === moves.at(-1);
    this.sent = scene.sent ?? (same && scene.animate ? this.sent : null);
    const fresh = Draft.of(this.sent ? [] : scene.legal, (move) => this.pathsOf(move));
    this.draft = same ? fresh.at(this.draft.steps) : fresh;
    if (moves.length !== made.length) this.#undone = moves.length < made.length;
    const follows = onward && scene.animate && made.length + 1 === moves.length;
    clearTimeout(this.#forcedTimer);
    if (!follows) {
      this.update();
      return this.#makeForcedMove();
    }
    return Promise.resolve(this.playOut(previous, shown)).then(() => {
      this.#makeForcedMove();
      const resting = this.draft.steps.length || document.activeElement?.matches(this.home);
      if (shown && !resting) this.restFocus();
    });
  }

  /** Bring the page up to date with `layout`. */
  update() {
    const { scene } = this;
    if (!scene) return;
    if (!this.#frame.parentNode) this.prepend(this.#frame);
    keepingFocus(this, () => render(this.#frame, this.layout(scene)), this.home);
    this.dispatchEvent(new Event("drawn", { bubbles: true }));
  }

  /**
   * Update, and slide each piece that has a `data-key` from where it lay.
   * @param {Parameters<typeof glide>[2]} [origin] where new pieces come from
   */
  slide(origin) {
    const before = positions(this);
    this.update();
    return glide(this, before, origin);
  }

  /** Take a step, as a tap on its control does. @param {string} step @param {DOMRect} [from] */
  choose(step, from) {
    const { draft } = this;
    const again = step === draft.steps.at(-1);
    if (step === CONFIRM || (again && draft.move))
      return void (draft.aim && this.play(draft.aim, from));
    if (step === CANCEL) return this.#restart();
    const next = again ? draft.back() : draft.with(step);
    if (!next) return this.stray(step);
    const { move } = next;
    // A move that replaces a half-made one is shown first, and not played at once.
    const replaces = next.steps.length <= draft.steps.length;
    const asks = move && (replaces || this.asksFirst(move, this.#byFinger && !from));
    if (move && !asks) this.play(move, from);
    else this.redraft(next, from);
  }

  /** @param {Draft} draft @param {DOMRect} [from] */
  redraft(draft, from) {
    const before = this.draft;
    this.draft = draft;
    this.showStep(before, from);
    const wanted = draft.steps.length
      ? [draft.aim && CONFIRM, draft.towards(this.scene?.suggestion ?? null), ...draft.next]
      : before.steps;
    const controls = findAll("button[data-choose]", this);
    const ranked = wanted.flatMap((step) => controls.filter((it) => it.dataset.choose === step));
    ranked[0]?.focus({ preventScroll: true });
  }

  /** @param {string} move @param {DOMRect} [from] */
  play(move, from) {
    const before = this.draft;
    [this.sent, this.draft] = [move, new Draft([])];
    this.showStep(before, from);
    this.restFocus();
    super.play(move);
  }

  /** Move the focus to its default control, unless the player is typing elsewhere. */
  restFocus() {
    if (this.contains(document.activeElement))
      findAll(this.home, this)[0]?.focus({ preventScroll: true });
  }

  refused() {
    this.#undone = true;
    if (this.scene) this.scene = { ...this.scene, sent: null };
    super.refused();
  }

  #makeForcedMove() {
    clearTimeout(this.#forcedTimer);
    this.#forcedTimer = setTimeout(() => {
      const [move, ...others] = this.draft.moves;
      if (move === this.forced && !others.length && this.scene?.live && !this.#undone)
        this.play(move);
    }, FORCED_MOVE_PAUSE);
  }

  #restart() {
    this.redraft(this.draft.cleared());
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    const step =
      target instanceof Element && target.closest("[data-choose]")?.getAttribute("data-choose");
    if (!step) return;
    this.#byFinger &&= detail > 0;
    // The second click of a double click would undo or confirm the first. Only touch may do that.
    const confirms = this.#byFinger && this.draft.move;
    const bounce = detail > 1 && step === this.draft.steps.at(-1) && !confirms;
    if (!bounce) this.choose(step);
  }

  /** @param {HTMLElement} item */
  #lifted({ dataset }) {
    const draft = this.draft.with(dataset.drag ?? "");
    this.#beforeDrag = draft && this.draft.steps;
    if (draft) this.redraft(draft);
  }

  /** @param {HTMLElement | null} target @param {DOMRect} from */
  #dropped(target, from) {
    const step = target?.dataset.drop ?? "";
    const { draft } = this;
    if (!this.#beforeDrag) return;
    if (draft.next.includes(step) || (step === CONFIRM && draft.aim)) this.choose(step, from);
    // On a place that refuses it, the piece stays in hand, so that the board can say why.
    else if (!target || draft.move) this.redraft(draft.at(this.#beforeDrag));
  }
}
