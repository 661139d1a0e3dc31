// The what-if lines that have been tried from a position. The browser's history keeps them.

import { post } from "../api.js";

/** @import { LineEnd } from "../server.js" */
/** @typedef {{seat: number, dealt: string, wanted: string}} Swap */
/**
 * A position in a line. `mover` made the last of its `moves`.
 * @typedef {{parent: number, mover: number, shuffles: string[][], moves: string[]}} Node
 */
/** @typedef {{position: string, nodes: Node[], at: number}} Saved */

export class Tree {
  /** @type {WeakMap<Node, LineEnd>} */
  #ends = new WeakMap();

  /** @param {string} position @param {Saved | null} saved */
  constructor(position, saved) {
    this.position = saved?.position ?? position;
    /** A node comes after its parent. The first is the root. */
    this.nodes = saved?.nodes ?? [{ parent: -1, mover: -1, shuffles: [], moves: [] }];
    this.at = saved?.at ?? 0;
  }

  /** @returns {Saved} */
  saved() {
    return { position: this.position, nodes: this.nodes, at: this.at };
  }

  /** @param {number} index */
  childrenOf(index) {
    return this.nodes.flatMap(({ parent }, child) => (parent === index ? [child] : []));
  }

  /** The seat that made each move on the way here. @param {number} index @returns {number[]} */
  moversTo(index) {
    const { parent, mover } = this.nodes[index];
    return index ? [...this.moversTo(parent), mover] : [];
  }

  /** @param {number} index */
  known(index) {
    return this.#ends.get(this.nodes[index]);
  }

  /** @param {number} index */
  async end(index) {
    const node = this.nodes[index];
    const end = this.#ends.get(node) ?? (await this.#follow(node));
    node.shuffles = end.shuffles;
    this.#ends.set(node, end);
    return end;
  }

  /** The node after a move: the latest one that has it, or else a new one. @param {number} index @param {string} move */
  async after(index, move) {
    const known = this.childrenOf(index).findLast((n) => this.nodes[n].moves.at(-1) === move);
    if (known !== undefined) return known;
    const { shuffles, moves, view } = await this.end(index);
    const end = await this.#follow({ shuffles, moves: [...moves, move] });
    return this.#put(this.nodes.length, { parent: index, mover: view.turn }, end);
  }

  /** The same moves with another card dealt. A line that goes on from here stays, as a branch. @param {number} index @param {Swap} swap */
  async swapped(index, swap) {
    const node = this.nodes[index];
    const end = await this.#follow(node, swap);
    return this.#put(this.childrenOf(index).length ? this.nodes.length : index, node, end);
  }

  /** @param {number} index @param {{parent: number, mover: number}} from @param {LineEnd} end */
  #put(index, { parent, mover }, end) {
    this.nodes[index] = { parent, mover, shuffles: end.shuffles, moves: end.moves };
    this.#ends.set(this.nodes[index], end);
    return index;
  }

  /** @param {{shuffles: string[][], moves: string[]}} line @param {Swap} [swap] @returns {Promise<LineEnd>} */
  #follow({ shuffles, moves }, swap) {
    return post("/parts/analysis/line", { position: this.position, shuffles, moves, swap });
  }
}
