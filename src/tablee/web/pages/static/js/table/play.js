// Turns each table from the server into a scene on the board, and sends the board's moves back.
// At a shared device, it also decides when the curtain hides the board.

import { get, guarded } from "../api.js";
import { find, findAll, toast } from "../dom.js";
import { _, likelihood } from "../i18n.js";
import { seatNames } from "../names.js";
import { setNotice } from "../stage/notices.js";
import { aidsWanted, makeScene } from "../stage/stage.js";
import { Curtain } from "./curtain.js";
import { Previews } from "./previews.js";
import { playAgain } from "./recap.js";
import { finishingOrder, logNotes } from "./story.js";

/** @typedef {import("./types.js").Table} Table */

/** The last look: how long a player at a shared device sees what they drew, before the curtain. */
const LAST_LOOK = 3500;

/** Blanks the parts of a scene that would give away the hand of the player who is to move. */
const UNAIDED = { legal: [], previews: null, previewsComing: false, suggestion: null };

/** What must differ between two tables for the board to need drawing again. @param {Table} table */
const positionOf = ({ view, legal, status }) =>
  JSON.stringify([view.seat, view.moves.length, view.moves.at(-1), legal, status]);

export class Play {
  #position = "";
  #namesAndIncidents = "";
  #inRecap = false;
  /** Ends the last look, while there is one. @type {(() => void) | null} */
  #passOn = null;
  #previews;
  /** @type {string | null} */
  #suggestion = null;
  #curtain = new Curtain(() => this.#draw(false));

  /** @param {import("../stage/stage.js").Stage} stage @param {import("./connection.js").Connection} connection */
  constructor(stage, connection) {
    this.stage = stage;
    this.connection = connection;
    this.#previews = new Previews(connection.path, () => this.#draw(true));
    stage.onMove((move) => connection.play(move));
    stage.board.addEventListener("proceed", () => this.#updateCurtain());
    stage.board.addEventListener(
      "rewind",
      guarded((event) => this.#rewind(/** @type {CustomEvent} */ (event).detail.ply)),
    );
    // A page that comes back from the browser's cache may be in other hands.
    addEventListener("pagehide", () => {
      if (!connection.table?.hotseat) return;
      this.#passOn?.();
      this.#forgetHand();
      this.#curtain.open();
      this.#updateCurtain();
    });
    addEventListener("preferences", () => {
      const { scene } = stage.board;
      if (!connection.table?.view || !scene || scene.aids === aidsWanted()) return;
      this.#fetchPreviews(connection.table);
      this.#draw(false);
    });
  }

  /** Resolves when the board has caught up. @param {Table} table @param {Table | null} before */
  async show(table, before) {
    const position = positionOf(table);
    const namesAndIncidents = JSON.stringify([seatNames(table.seats), table.incidents]);
    const moved = position !== this.#position;
    // Nothing is drawn during a last look, and the end screen reads its scores from the board.
    if (table.status !== "playing") this.#endLastLook();
    this.#updateControls();
    if (!moved && namesAndIncidents === this.#namesAndIncidents) return this.stage.caughtUp;
    [this.#position, this.#namesAndIncidents] = [position, namesAndIncidents];
    if (moved) {
      this.#inRecap = false;
      this.#suggest(null);
      this.#fetchPreviews(table);
    }
    const steps = before?.view ? table.ply - before.ply : NaN;
    const holder = this.#curtain.holder;
    if (steps === 1 && holder !== null && holder !== table.seat && this.#needsCurtain(table))
      await this.#lastLook(table, holder);
    await this.#draw(steps === 0 || steps === 1);
  }

  /** @param {Table} table */
  #needsCurtain(table) {
    const shared = table.hotseat && table.status === "playing" && table.seat !== null;
    return shared && !this.stage.board.isIntermission(this.#scene(table, false));
  }

  /** Drop the curtain before a new hand, and clear whatever could give away the last one. */
  #updateCurtain() {
    const { table } = this.connection;
    const holder = this.#curtain.holder;
    if (!table?.view || !this.#needsCurtain(table)) this.#curtain.open();
    else this.#curtain.guard(table, this.stage.board.logLines(this.#scene(table, false)));
    if (holder !== null && !this.#heldByMover) this.#forgetHand();
    if (this.#curtain.closed) this.stage.conceal();
    this.#updateControls();
  }

  #forgetHand() {
    this.#suggest(null);
    find("#move-box input", HTMLInputElement).value = "";
    this.stage.forgetHand();
  }

  /** Show the player who has just moved what they drew. @param {Table} table @param {number} seat */
  async #lastLook(table, seat) {
    if (this.#passOn) return;
    const passed = new Promise((resolve) => (this.#passOn = () => resolve(null)));
    const look = async () => {
      const theirs = await get(`${this.connection.path}?seat=${seat}`);
      if (!this.#passOn) return;
      const name = seatNames(table.seats)[table.seat ?? 0];
      const actions = [{ label: _("Pass to {name}", { name }), primary: true, run: this.#passOn }];
      setNotice("pass", { text: _("Your cards will be hidden in a moment."), actions });
      await this.stage.show({ ...this.#scene(theirs, true), ...UNAIDED });
      await new Promise((resolve) => setTimeout(resolve, LAST_LOOK));
    };
    await Promise.race([passed, look().catch(() => null)]);
    this.#endLastLook();
  }

  #endLastLook() {
    this.#passOn?.();
    this.#passOn = null;
    setNotice("pass");
  }

  /** Play the moves since `ply` again, as a recap. @param {number} ply */
  async #rewind(ply) {
    const { table, path } = this.connection;
    if (!table) return;
    const position = this.#position;
    const { views } = await get(`${path}/recap?first=${ply}`);
    const wanted = () =>
      position === this.#position && !this.connection.pending && this.#heldByMover;
    if (!wanted() || views[0]?.seat !== table.seat) return;
    this.#inRecap = true;
    await playAgain(this.stage, this.#scene(table, false), views, wanted);
    this.#inRecap = false;
    if (wanted()) await this.#draw(false);
  }

  /** @param {string | null} reason */
  refused(reason) {
    this.stage.board.refused();
    if (this.connection.table?.view) this.#draw(false);
    toast(reason ?? _("The game moved on before your move arrived."), "error");
  }

  /** False only at a shared device, until the player whose view this is has lifted the curtain. */
  get #heldByMover() {
    const { table } = this.connection;
    if (!table?.hotseat || table.seat === null || table.status !== "playing") return true;
    return this.#curtain.holder === table.seat && !this.#passOn;
  }

  /** A hint names a card, so only the hand's owner may ask for one. */
  get #mayHint() {
    return Boolean(this.connection.table?.legal.length) && this.#heldByMover;
  }

  #updateControls() {
    find("#hint", HTMLButtonElement).disabled = !this.#mayHint;
    // The refusal of a typed move says whether the card is in the hand.
    for (const control of findAll("#move-box > :is(input, button)"))
      control.toggleAttribute("disabled", !this.#heldByMover);
    find("#pane-cards").dataset.empty =
      aidsWanted() && !this.#heldByMover ? _("The tracker returns when the cards are shown.") : "";
  }

  async hint() {
    const position = this.#position;
    const { move, description, reason, chance, marks } = await this.connection.ask("hint");
    if (position !== this.#position || !this.#mayHint) return;
    const odds =
      chance == null ? "" : _("Chance of winning: {chance}.", { chance: likelihood(chance) });
    const text = [reason, odds].join(" ");
    this.#suggest(move);
    const dismiss = () => {
      this.#suggest(null);
      this.#draw(true);
    };
    setNotice("hint", {
      title: description,
      text,
      marks,
      more: _("Why?"),
      actions: [{ label: _("Got it"), run: dismiss }],
    });
    this.#draw(true);
  }

  /** @param {string | null} move */
  #suggest(move) {
    this.#suggestion = move;
    if (!move) setNotice("hint");
  }

  /** @param {Table} table */
  #fetchPreviews({ seat, status, ply }) {
    if (aidsWanted() && seat !== null && status === "playing") this.#previews.fetch(ply);
    else this.#previews.forget();
  }

  /** @param {Table} table @param {boolean} animate */
  #scene(table, animate) {
    const { view, options, seats, status } = table;
    const { pending } = this.connection;
    const names = seatNames(seats).map((name) => ({ name }));
    return makeScene({
      view,
      options,
      legal: pending ? [] : table.legal,
      sent: pending && table.legal.includes(pending.move) ? pending.move : null,
      order: finishingOrder(table),
      movers: table.movers,
      seats: names,
      notes: logNotes(table),
      previews: this.#previews.current,
      previewsComing: this.#previews.coming,
      suggestion: this.#suggestion,
      live: status !== "aborted",
      animate,
    });
  }

  /** Draw the present table, unless the curtain must fall or stay down. @param {boolean} animate */
  async #draw(animate) {
    const { table, pending } = this.connection;
    if (!table || this.#passOn) return this.#updateControls();
    this.#updateCurtain();
    if (this.#curtain.closed || this.#inRecap) return;
    // The board already shows a pending move, and a redraw would undo that.
    if (pending && this.stage.board.scene && this.stage.board.isConnected) return;
    await this.stage.show({
      ...this.#scene(table, animate),
      ...(this.#heldByMover ? {} : UNAIDED),
    });
  }
}
