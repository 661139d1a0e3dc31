// The connection to one table. A move is kept until the server has it, even through a reload, and
// so is played exactly once.

import { post } from "../api.js";
import { changed } from "../changes.js";
import { recall, remember } from "../preferences.js";
import { Socket } from "../socket.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {{ply: number, move: string, version: number}} Pending */
/**
 * @typedef {object} Listener
 * @property {(table: Table, caughtUp: boolean) => void} changed
 * @property {(message: string | null) => void} refused Null when the server gave no reason.
 * @property {(connected: boolean, final?: number) => void} status
 */

const ANSWER_WAIT = 5000;
const RETRY_WAIT = 1000;
const LONG_SILENCE = 90_000;
const PASSING_TROUBLE = ["storage-unavailable", "rate-limited", "too-many-sockets"];

/** @returns {Record<string, Pending | undefined>} by table */
const keptMoves = () => recall("pending", {});

export class Connection {
  /** @type {Table | null} */
  table = null;
  /** @type {Pending | null} */
  pending = null;
  #fresh = true;
  #timer = 0;

  /** @param {string} id @param {Listener} listener */
  constructor(id, listener) {
    this.path = `/api/tables/${id}`;
    this.listener = listener;
    this.pending = keptMoves()[this.path] ?? null;
    this.socket = new Socket(
      `${this.path}/ws?presence=true&lean=true`,
      (message) => (message.error ? this.#refused(message) : this.#received(this.#whole(message))),
      (connected, final) => {
        this.#fresh = true;
        listener.status(connected, final);
      },
    );
  }

  /** @param {string} move */
  play(move) {
    if (this.pending || !this.table) return;
    this.#keep({ ply: this.table.ply, move, version: this.table.version });
    this.#send();
  }

  /** Any other action. Its effect comes back through the socket. @param {string} action @param {unknown} [body] */
  ask(action, body) {
    return post(`${this.path}/${action}`, body);
  }

  /** @param {Pending | null} pending */
  #keep(pending) {
    this.pending = pending;
    remember("pending", { ...keptMoves(), [this.path]: pending ?? undefined });
  }

  #send() {
    if (this.pending && this.socket.send(this.pending))
      this.#after(ANSWER_WAIT, () => this.socket.reconnect());
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** Only a socket's first message has every field. @param {any} message @returns {Table} */
  #whole(message) {
    return this.#fresh || !this.table ? message : changed(this.table, message);
  }

  /** @param {Table} table */
  #received(table) {
    const [before, fresh, sent] = [this.table, this.#fresh, this.pending];
    [this.table, this.#fresh] = [table, false];
    const settled = sent && (table.ply !== sent.ply || !table.legal.length);
    if (settled) this.#keep(null);
    // A typed move may be spelt another way than the one played, so only the server judges those.
    const beaten =
      settled &&
      (before?.legal.includes(sent.move) ?? true) &&
      table.view?.moves[sent.ply] !== sent.move;
    if (beaten) this.listener.refused(null);
    if (!this.pending) this.#after(LONG_SILENCE, () => this.#reconnectIfWaiting(table));
    else if (fresh) this.#send();
    this.listener.changed(table, fresh && before !== null && before.ply !== table.ply && !sent);
  }

  /**
   * A connection can die without being closed, so a long silence makes it reconnect.
   * @param {Table} table
   */
  #reconnectIfWaiting({ status, legal }) {
    if (status === "playing" && !legal.length && !document.hidden) this.socket.reconnect();
  }

  /** @param {{error: string, message: string}} refusal */
  #refused({ error, message }) {
    if (PASSING_TROUBLE.includes(error)) {
      this.listener.status(false);
      return this.#after(RETRY_WAIT, () => this.socket.reconnect());
    }
    clearTimeout(this.#timer);
    this.#keep(null);
    this.listener.refused(message);
  }
}
