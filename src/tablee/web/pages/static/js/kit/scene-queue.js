// A queue of scenes, so that each move is seen. The board never lags far behind the game.

export const LONGEST_BACKLOG = 12;
export const LONGEST_ANIMATION = 4000;

/** @template {{animate: boolean, view: {moves: string[]}}} S */
export class SceneQueue {
  /** @type {S[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #playing = null;

  /** @param {(scene: S) => unknown} draw may return a promise @param {(scene: S) => void} drawn */
  constructor(draw, drawn) {
    this.draw = draw;
    this.drawn = drawn;
  }

  /** Resolves when every scene has been shown. @param {S} scene */
  add(scene) {
    const last = this.#waiting.at(-1);
    if (!scene.animate || this.#waiting.length >= LONGEST_BACKLOG)
      this.#waiting = [{ ...scene, animate: false }];
    else if (last?.view.moves.length === scene.view.moves.length)
      this.#waiting.splice(-1, 1, { ...scene, animate: last.animate });
    else this.#waiting.push(scene);
    return (this.#playing ??= this.#play().finally(() => (this.#playing = null)));
  }

  async #play() {
    for (let scene; (scene = this.#waiting.shift());) {
      let timer;
      const tooLong = new Promise((done) => (timer = setTimeout(done, LONGEST_ANIMATION)));
      await Promise.race([this.draw(scene), tooLong]);
      clearTimeout(timer);
      this.drawn(scene);
    }
  }
}
