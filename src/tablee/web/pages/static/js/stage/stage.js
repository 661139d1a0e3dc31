// The board and what is written beside it, for tables, replays and tutorials alike.

import { announce, find, findAll, h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { SceneQueue } from "../kit/scene-queue.js";
import { guardTaps } from "../kit/tap-guard.js";
import { recall } from "../preferences.js";
import { reloadWhenBack } from "../page/rescue.js";
import "./other-games.js";
import "./panel.js";

/** @import { Board, LogLine, Scene } from "../board.js" */

const LINES_ANNOUNCED = 8;

export const aidsWanted = () => recall("aids", true);

/**
 * A read-only scene, with the given `parts` laid over the defaults.
 * @param {Pick<Scene, "view" | "options" | "seats"> & Partial<Scene>} parts @returns {Scene}
 */
export function makeScene(parts) {
  const still = {
    legal: [],
    previews: null,
    previewsComing: false,
    hands: null,
    suggestion: null,
    sent: null,
    notes: [],
    movers: [],
    live: false,
    animate: false,
  };
  const order = [...parts.seats.keys()];
  return { ...still, order, seat: parts.view.seat, aids: aidsWanted(), ...parts };
}

export class Stage {
  /** @type {SceneQueue<Scene>} */
  #queue = new SceneQueue(
    (scene) => this.#draw(scene),
    ({ view }) => (this.board.dataset.ply = String(view.moves.length)),
  );
  /** Resolves when every scene so far has been shown. */
  caughtUp = Promise.resolve();
  /** @type {string[]} */
  #logged = [];
  #concealed = false;

  /** @param {string} module the address of a `board.js` */
  static async load(module) {
    const loading = import(module);
    loading.catch(reloadWhenBack);
    customElements.define("tablee-board", (await loading).default);
    return new Stage(/** @type {Board} */ (h("tablee-board")));
  }

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    find("#board").append(board);
    guardTaps(".board-frame, #notices, #curtain, #ending");
  }

  /** @param {(move: string) => void} listener */
  onMove(listener) {
    this.board.addEventListener("move", (event) =>
      listener(/** @type {CustomEvent} */ (event).detail.move),
    );
  }

  /** Show a scene after those before it; resolves when all have been shown. @param {Scene} scene */
  show(scene) {
    this.#concealed = false;
    find("#board").hidden = false;
    return (this.caughtUp = this.#queue.add(scene));
  }

  /**
   * Take the board out of the page until the next scene is drawn. Merely hidden, it would still hold
   * a hand, and show it again while that scene waited for an animation.
   */
  conceal() {
    this.#concealed = true;
    find("#board").hidden = true;
    this.board.remove();
  }

  /** Remove what the board and the page have said of the hand in sight, outside the board itself. */
  forgetHand() {
    render(find("#pane-cards"));
    render(find("#announcements"));
    // A dialog with no id and no form is the board's, and may describe the hand.
    for (const told of findAll(".toast.error, dialog:not([id], :has(form))")) told.remove();
  }

  /** @param {Scene} scene */
  #draw(scene) {
    if (this.#concealed) return this.#writeLog(scene);
    if (!this.board.isConnected) find("#board").append(this.board);
    const drawn = this.board.show(scene);
    this.#writeLog(scene);
    this.#writeTracker(scene);
    return drawn;
  }

  /** @param {Scene} scene */
  #writeLog(scene) {
    const notes = scene.notes.map((note) => ({ ...note, note: true }));
    // What came before a set-up position has no move to stand beside.
    const played = this.board.logLines(scene).filter(({ ply }) => ply >= 0);
    /** @type {(LogLine & {note?: boolean})[]} */
    const lines = [...notes, ...played].sort((a, b) => a.ply - b.ply);
    const items = lines.map(({ seat, text, note }) => {
      const colour = seat == null ? null : `var(--seat-${seat % 6})`;
      return h("li", { class: note && "note", "--seat": colour }, text);
    });
    render(find("#log"), items);

    const texts = lines.map(({ text }) => text);
    const news = texts.findIndex((text, at) => text !== this.#logged[at]);
    if (news >= 0 && this.board.dataset.ply !== undefined)
      texts.slice(news).slice(-LINES_ANNOUNCED).forEach(announce);
    this.#logged = texts;
  }

  /** @param {Scene} scene */
  #writeTracker(scene) {
    const pane = document.querySelector("#pane-cards");
    // Keep the last tracker until the next previews arrive, to avoid a flicker.
    if (!pane || (scene.previewsComing && scene.animate)) return;
    const lacking = scene.aids && !scene.previews && scene.live && scene.seat !== null;
    if (lacking && !scene.view.winners) return render(pane);
    const reason = scene.aids
      ? _("There are no cards to track.")
      : _("Playing aids are off. You can turn them on in the settings.");
    const tracker = scene.aids && scene.previews && this.board.tracker(scene);
    render(pane, tracker || h("p", { class: "empty" }, reason));
  }
}
