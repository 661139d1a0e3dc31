// A move half made. A move is a few *steps*, such as a card and then a place; it may have several
// *paths*, which are different steps to the same move. A draft is the steps taken so far.

/** @typedef {{move: string, steps: string[]}} Path */

export class Draft {
  #paths;

  /** @param {Path[]} paths every way to every legal move @param {string[]} [steps] */
  constructor(paths, steps = []) {
    this.#paths = paths;
    this.steps = steps;
  }

  /** @param {string[]} legal @param {(move: string) => string[][]} pathsOf */
  static of(legal, pathsOf) {
    return new Draft(legal.flatMap((move) => pathsOf(move).map((steps) => ({ move, steps }))));
  }

  get #open() {
    return this.#paths.filter((path) => this.steps.every((step, at) => path.steps[at] === step));
  }

  /** The legal moves that go on from here. */
  get moves() {
    return [...new Set(this.#open.map(({ move }) => move))];
  }

  /** The steps that can be taken next. */
  get next() {
    return [...new Set(this.#open.flatMap(({ steps }) => steps[this.steps.length] ?? []))];
  }

  /** The move that these steps make, if they are all there. */
  get move() {
    return this.#open.find(({ steps }) => steps.length === this.steps.length)?.move ?? null;
  }

  /** The only move that this draft can still become, if there is just one. */
  get aim() {
    const { moves } = this;
    return this.move ?? (this.steps.length && moves.length === 1 ? moves[0] : null);
  }

  /**
   * Add a step, dropping as few earlier steps as possible. Null if no legal move has it.
   * @param {string} step @returns {Draft | null}
   */
  with(step) {
    if (this.next.includes(step)) return new Draft(this.#paths, [...this.steps, step]);
    return this.steps.length ? this.back().with(step) : null;
  }

  back() {
    return new Draft(this.#paths, this.steps.slice(0, -1));
  }

  cleared() {
    return new Draft(this.#paths);
  }

  /**
   * A draft of these steps, or an empty one if no legal move starts with them.
   * @param {string[]} steps
   */
  at(steps) {
    const draft = new Draft(this.#paths, steps);
    return draft.moves.length ? draft : this.cleared();
  }

  /**
   * The step that continues a move: from this draft, or else from the start.
   * @param {string | null} move
   */
  towards(move) {
    const leads = (/** @type {Path} */ path) => path.move === move;
    const onward = this.#open.find(leads);
    return (onward ? onward.steps[this.steps.length] : this.#paths.find(leads)?.steps[0]) ?? null;
  }
}
