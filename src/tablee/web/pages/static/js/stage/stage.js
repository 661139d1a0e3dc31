// The board and what is written beside it, for tables, replays and tutorials alike.

import { announce, fill, find, h } from "../dom.js";
import { _ } from "../i18n.js";
import { recall } from "../preferences.js";
import "./panel.js";

/** @typedef {import("../board.js").Board} Board */
/** @typedef {import("../board.js").Scene} Scene */

const LONGEST_BACKLOG = 6;
const LONGEST_ANIMATION = 4000;
const LINES_ANNOUNCED = 8;

export const aidsWanted = () => recall("aids", true);

/**
 * A scene in which nothing can be done, but for what `parts` says.
 * @param {Pick<Scene, "view" | "options" | "seats"> & Partial<Scene>} parts @returns {Scene}
 */
export function makeScene(parts) {
  const still = {
    legal: [],
    previews: null,
    hands: null,
    suggestion: null,
    notes: [],
    live: false,
    animate: false,
  };
  return { ...still, seat: parts.view.seat, aids: aidsWanted(), ...parts };
}

export class Stage {
  /** @type {Scene[]} */
  #queue = [];
  /** @type {Promise<void> | null} */
  #playing = null;
  /** @type {string[]} */
  #logged = [];

  /** @param {string} module the address of a `board.js` */
  static async load(module) {
    customElements.define("tablee-board", (await import(module)).default);
    return new Stage(/** @type {Board} */ (h("tablee-board")));
  }

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    find("#board").append(board);
  }

  /** @param {(move: string) => void} listener */
  onMove(listener) {
    this.board.addEventListener("move", (event) =>
      listener(/** @type {CustomEvent} */ (event).detail.move),
    );
  }

  /** Show a scene after those before it; resolves when all have been shown. @param {Scene} scene */
  show(scene) {
    const last = this.#queue.at(-1);
    if (!scene.animate || this.#queue.length >= LONGEST_BACKLOG)
      this.#queue = [{ ...scene, animate: false }];
    else if (last?.view.moves.length === scene.view.moves.length)
      this.#queue.splice(-1, 1, { ...scene, animate: last.animate });
    else this.#queue.push(scene);
    return (this.#playing ??= this.#play().finally(() => (this.#playing = null)));
  }

  async #play() {
    for (let scene; (scene = this.#queue.shift());) {
      const drawn = this.board.show(scene);
      this.#writeLog(scene);
      this.#writeTracker(scene);
      await Promise.race([drawn, new Promise((done) => setTimeout(done, LONGEST_ANIMATION))]);
      this.board.dataset.ply = String(scene.view.moves.length);
    }
  }

  /** @param {Scene} scene */
  #writeLog(scene) {
    const log = find("#log");
    const notes = scene.notes.map((note) => ({ ...note, note: true }));
    /** @type {(import("../board.js").LogLine & {note?: boolean})[]} */
    const lines = [...notes, ...this.board.logLines(scene)].sort((a, b) => a.ply - b.ply);
    const first = this.board.dataset.ply === undefined;
    let kept = 0;
    while (kept < lines.length && lines[kept].text === this.#logged[kept]) kept++;
    while (log.children.length > kept) log.lastElementChild?.remove();
    const added = lines.slice(kept);
    for (const { seat, text, note } of added) {
      const colour = seat == null ? null : `var(--seat-${seat % 6})`;
      log.append(h("li", { class: note && "note", "--seat": colour }, text));
    }

    if (!first) for (const { text } of added.slice(-LINES_ANNOUNCED)) announce(text);
    this.#logged = lines.map(({ text }) => text);
  }

  /** @param {Scene} scene */
  #writeTracker(scene) {
    const pane = document.querySelector("#pane-cards");
    // While the next previews are on their way, the last tracker beats a flicker.
    const coming = scene.aids && !scene.previews && scene.animate && !scene.view.winners;
    if (!pane || (coming && pane.childElementCount)) return;
    const reason = scene.aids
      ? _("There are no cards to track.")
      : _("Playing aids are off. You can turn them on in the settings.");
    const tracker = scene.aids && scene.previews && this.board.tracker(scene);
    fill(pane, tracker || h("p", { class: "empty" }, reason));
  }
}
