// What a game's `board.js` builds on. The browser knows no rule: a board draws what it is shown.

import { h } from "./dom.js";

export { animate, fly, flyAway, glide, motionAllowed, positions } from "./motion.js";

/** @typedef {import("./server.js").View} View The fields that every game's view has. */

/**
 * @template [V=View]
 * @template [P=any]
 * @typedef {object} Scene
 * @property {V} view
 * @property {Record<string, any>} options
 * @property {string[]} legal The moves allowed now. Empty: look, but don't touch.
 * @property {number | null} seat Whose eyes these are; null for a spectator.
 * @property {{name: string}[]} seats
 * @property {P | null} previews Null until they have come, and when aids are off.
 * @property {boolean} previewsComing True for a moment after a move: only then may the last ones stay.
 * @property {boolean} aids Whether the player wants playing aids.
 * @property {string[][] | null} hands Every hand, in a replay with the cards open.
 * @property {string | null} suggestion A move to point out: a hint, a lesson, a better move.
 * @property {boolean} live False in replays and tutorials, where a board never moves by itself.
 * @property {LogLine[]} notes What the page adds to the log, each before the move of its `ply`.
 * @property {string | null} sent A move that was made before a reload, and is still on its way.
 * @property {number[]} movers The seat that made each move. Empty in an exercise.
 * @property {number[]} order The seats, from the winner down once the game is over.
 * @property {boolean} animate Whether this scene follows on from the last one.
 */

/** @typedef {{ply: number, seat: number | null, text: string}} LogLine */

/**
 * A game's `board.js` exports a subclass by default, and the page makes it an element.
 * @template [V=View]
 * @template [P=any]
 */
export class Board extends HTMLElement {
  /** The last scene shown. @type {Scene<V, P> | null} */
  scene = null;

  /**
   * A position is shown again when its previews or a suggestion come: keep a half-made move then.
   * @param {Scene<V, P>} scene
   */
  show(scene) {
    const previous = this.scene;
    this.scene = scene;
    return this.draw(scene, previous);
  }

  /**
   * Draw a scene. If this returns a promise, the next position waits for it.
   * @abstract
   * @param {Scene<V, P>} scene @param {Scene<V, P> | null} previous
   * @returns {void | Promise<unknown>}
   */
  draw(scene, previous) {
    throw new Error("A board must implement draw()");
  }

  /** Make a move, and show its effect without waiting. @param {string} move */
  play(move) {
    this.dispatchEvent(new CustomEvent("move", { bubbles: true, detail: { move } }));
  }

  /** The move from `play` was not accepted: go back to the true position. */
  refused() {
    if (this.scene) this.show({ ...this.scene, animate: false });
  }

  /**
   * The game so far in words, oldest first. `ply` is the index of the move in `view.moves`.
   * @param {Scene<V, P>} scene @returns {LogLine[]}
   */
  logLines(scene) {
    return [];
  }

  /**
   * Whether a scene shows no hand, but something for everyone to look at, such as a finished round.
   * At a shared device the curtain then waits for `proceed`.
   * @param {Scene<V, P>} scene
   */
  isIntermission(scene) {
    return false;
  }

  /** Call this when the player ends an intermission, before drawing a hand. */
  proceed() {
    this.dispatchEvent(new Event("proceed"));
  }

  /** Have the page play the moves from `ply` on once more. Only in a `live` scene. @param {number} ply */
  rewind(ply) {
    this.dispatchEvent(new CustomEvent("rewind", { detail: { ply } }));
  }

  /** How the score adds up, with the seats in `scene.order`. @param {Scene<V, P>} scene @returns {Element | null} */
  summary(scene) {
    return null;
  }

  /** The card tracker, from the previews. @param {Scene<V, P>} scene @returns {Element | null} */
  tracker(scene) {
    return null;
  }
}

/** A player's name, presence and clock, which the page keeps up to date. @param {number} seat */
export function seatPlate(seat) {
  return h("tablee-seat", { seat });
}
