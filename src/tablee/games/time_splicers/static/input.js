// Turns clicks, taps, drags and keys into moves.
// A pointer or the focus shows a move's preview before the click. A finger cannot, so its first
// tap aims and its second confirms. A move that would overflow is always confirmed.

import { arrowKeys, draggable } from "/static/js/board.js";
import { announce, findAll } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { Choice, offered, onlyMove, toolOf } from "./choice.js";
import { overflows } from "./lights.js";
import { whyNot } from "./prompt.js";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { e: ".ts-end", j: ".ts-jump", p: ".ts-portal" };

export class Input {
  #byFinger = false;

  /** @param {import("./board.js").default} board */
  constructor(board) {
    this.board = board;
    board.addEventListener(
      "pointerdown",
      (event) => (this.#byFinger = event.pointerType === "touch"),
    );
    board.addEventListener("click", (event) => this.#click(event));
    board.addEventListener("keydown", (event) => this.#key(event));
    board.addEventListener("pointerover", ({ pointerType, target }) => {
      if (pointerType !== "touch") this.#glance(target);
    });
    board.addEventListener("pointerleave", () => this.#glance(null));
    board.addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(":focus-visible")) this.#glance(target);
    });
    arrowKeys(board);
    draggable(board, {
      items:
        "[data-ready].ts-held, [data-ready] .ts-coin, .ts-layout[data-active] .ts-huddle [data-mine]",
      targets: "[data-place][data-move], .ts-sky",
      start: (item) => this.#take(closest(item, "[data-tool]")?.dataset.tool ?? null),
      drop: (item, target) => this.#drop(target),
    });
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    const { legal, choice } = this.board.moment;
    const button = closest(target, "button");
    const byKey = detail === 0;
    if (!legal.length) return;
    if (!button) return this.#choose({});
    const { tool, place, move } = button.dataset;
    if (button.matches(".ts-confirm") && choice.aim) this.board.play(choice.aim);
    // Both buttons lie on one spot: a double click on Confirm must not end the turn as well.
    else if (button.matches(".ts-end[data-ready]") && detail < 2) this.board.play("end");
    else if (tool) this.#clickTool(tool, byKey);
    else if (move) this.#go(move, this.#byFinger && !byKey);
    else if (place) this.#reachFor(place);
  }

  /** @param {string} tool @param {boolean} byKey */
  #clickTool(tool, byKey) {
    const { moment } = this.board;
    if (moment.choice.tool === tool) return this.#choose({});
    if (!offered(moment.legal, tool).length) return this.#explain(whyNot(moment, tool));
    this.#take(tool);
    if (byKey) findAll(".ts-confirm[data-ready], .ts-cell[data-ready]", this.board).at(-1)?.focus();
  }

  /** An unlit card may still be reached at a price, which the player must confirm. @param {string} place */
  #reachFor(place) {
    const { legal, view, scene } = this.board.moment;
    const ways = [`move ${place}`, place, `jump ${place}`, `vortex ${place}`].filter((move) =>
      legal.includes(move),
    );
    const aim = ways.find((move) => move === scene.suggestion) ?? ways[0];
    if (aim) this.#choose({ tool: toolOf(aim), aim });
    else if (place === view.meeples[view.turn]) this.#choose({});
    else if (view.acted || legal.length < view.legal.length)
      this.#explain(whyNot(this.board.moment, place));
    else this.#explain(_("Move to the card next to yours, or to one with your number."));
  }

  /** @param {string} move @param {boolean} askFirst */
  #go(move, askFirst) {
    const { scene, choice } = this.board.moment;
    const ask = askFirst || choice.aim || overflows(scene.previews?.moves[move]);
    if (!ask || choice.aim === move) return this.board.play(move);
    this.#choose({ tool: choice.tool, aim: move });
    announce(_("Choose it again to confirm."));
  }

  /** @param {HTMLElement | null} target */
  #drop(target) {
    const { aim, tool } = this.board.moment.choice;
    const move = target && (aim ?? target.dataset.move);
    // A dragged meeple does not play the card whose slot it falls on.
    if (move && toolOf(move) === tool) this.#go(move, false);
    else this.#choose({});
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { tool, aim } = this.board.moment.choice;
    if (event.key === "Escape" && (tool || aim)) {
      this.#choose({});
      findAll(tool ? `[data-tool="${tool}"]` : `[data-move="${aim}"]`, this.board)[0]?.focus();
    }
    // `code` finds the digits on keyboards, such as French ones, where they need Shift.
    const digit = event.code.match(/^(?:Digit|Numpad)([1-7])$/)?.[1];
    const selector = digit ? `.ts-held:nth-child(${digit})` : SHORTCUTS[event.key.toLowerCase()];
    if (!selector || event.key.startsWith("Arrow")) return;
    const [button] = findAll(selector, this.board);
    button?.focus();
    button?.click();
  }

  /** @param {EventTarget | null} target */
  #glance(target) {
    const { choice } = this.board.moment;
    const glance = closest(target, "[data-move]")?.dataset.move ?? null;
    // With a move waiting for Confirm, the prompt must keep saying what that would do.
    if (choice.aim || glance === choice.glance) return;
    this.#choose({ tool: choice.tool, glance });
  }

  /** @param {string | null} tool */
  #take(tool) {
    this.#choose({ tool, aim: tool && onlyMove(this.board.moment.legal, tool) });
  }

  /** @param {string} note */
  #explain(note) {
    this.#choose({ note });
    announce(note);
  }

  /** @param {Partial<Choice>} parts */
  #choose(parts) {
    this.board.choose(Object.assign(new Choice(), parts));
  }
}

/** @param {EventTarget | null} target @param {string} selector @returns {HTMLElement | null} */
const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);
