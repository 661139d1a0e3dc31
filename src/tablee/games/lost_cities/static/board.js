// The Lost Cities board: it turns taps, drags and keys into a move, one part at a time.

import { Board, arrowKeys, draggable, glide, keepingFocus, positions } from "/static/js/board.js";
import { openDialog } from "/static/js/dialogs.js";
import { announce, findAll } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { COLOURS, cardName, without } from "./cards.js";
import { WATCHED, carryAway, deal, land, lastCard, placeInHand, stackOf } from "./flights.js";
import { logLines } from "./history.js";
import { cardTracker, ledger, openPile } from "./journal.js";
import { layout } from "./parts.js";
import { patch } from "./patch.js";
import { currentTable, finishedTable, stepOf } from "./table.js";

/** @import { Draft, Scene, Table, Tracker, View } from "./table.js" */

const USABLE = "button:not([aria-disabled='true'])";

/** @extends {Board<View, NonNullable<Scene["previews"]>>} */
export default class extends Board {
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Table | null} */
  #table = null;
  /** The card that last came into the hand. @type {string | null} */
  #fresh = null;
  /** Kept until the next one comes, so that its figures don't blink. @type {Tracker | null} */
  #tracker = null;
  /** The last plies of the finished rounds that have been dismissed. @type {Set<number>} */
  #dismissed = new Set();

  constructor() {
    super();
    this.addEventListener("click", (event) => this.#clicked(event));
    this.addEventListener("keydown", (event) => this.#pressed(event));
    arrowKeys(this, `button.lc-held, ${USABLE}`);
    draggable(this, {
      items: "button.lc-held:not([aria-disabled='true']), .lc-pile[data-do='draw']",
      targets: ".lc-expeditions.lc-near, .lc-camp, .lc-hand, .lc-choice",
      start: (item) => item.dataset.held && this.#pick(item, false),
      drop: (item, target, from) => target && this.#dropped(item, target, from),
    });
  }

  connectedCallback() {
    this.classList.add("lc-board");
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  draw(scene, previous) {
    const sameSeat = previous?.seat === scene.seat;
    const samePly = sameSeat && String(previous.view.moves) === String(scene.view.moves);
    const sent = this.#draft?.source;
    if (!samePly || !(scene.legal.length || sent)) this.#draft = null;
    if (!samePly) this.#noteFreshCard(scene, sameSeat ? previous : null);
    const aided = scene.aids && scene.seat !== null && !scene.view.winners;
    this.#tracker = aided ? (scene.previews?.tracker ?? (sameSeat ? this.#tracker : null)) : null;

    const before = this.#table;
    const table = this.#tableFor(scene);
    const follows = scene.animate && before?.near === table.near && before.ply + 1 === table.ply;
    if (follows) return this.#showMove(table, Boolean(sent));
    this.#render(table);
    if (!previous && !table.ply && scene.live) deal(this);
    if (table.finished && !before?.finished) this.#focusNext();
  }

  refused() {
    this.#draft = null;
    super.refused();
  }

  /** @param {Scene} scene */
  logLines(scene) {
    return logLines(scene);
  }

  /** @param {Scene} scene */
  summary(scene) {
    return ledger(scene, [...scene.view.past_rounds, scene.view]);
  }

  /** @param {Scene} scene */
  tracker(scene) {
    return scene.previews && cardTracker(scene, scene.previews.tracker);
  }

  /** @param {Scene} scene */
  isIntermission(scene) {
    return this.#tableFor(scene).finished;
  }

  /** A finished round stays until it is dismissed, or play has gone on. @param {Scene} scene */
  #tableFor(scene) {
    const { view, seat, live } = scene;
    const end = view.past_rounds.at(-1)?.end;
    const movesBeforeMine = live && seat !== view.starter ? 1 : 0;
    const waiting = end !== undefined && view.moves.length <= end + movesBeforeMine;
    const wanted = !view.winners && !scene.suggestion && !this.#dismissed.has(end ?? 0);
    return waiting && wanted ? finishedTable(scene) : currentTable(scene, this.#draft);
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  #noteFreshCard({ view }, previous) {
    const gained = (previous?.view.hand ?? []).reduce(without, view.hand);
    if (gained.length) this.#fresh = gained.length === 1 ? gained[0] : null;
    else if (previous?.view.turn === view.seat)
      this.#fresh = view.moves.at(-1)?.split(" ")[1] ?? null;
  }

  /** @param {Table} [table] */
  #render(table) {
    if (!this.scene) return;
    this.#table = table ?? this.#tableFor(this.scene);
    const wanted = layout(this.#table, this.scene, { fresh: this.#fresh, tracker: this.#tracker });
    const old = this.querySelector(".lc-table");
    if (old) keepingFocus(this, () => patch(old, wanted), "button.lc-held, [data-do='next']");
    else this.append(wanted);
  }

  /** @param {Table} table @param {boolean} mine whether the move is on the table already */
  async #showMove(table, mine) {
    const { last } = table;
    const near = last?.seat === table.near;
    const from = last && placeInHand(this, near, last.card);
    const hand = positions(this);
    const drawnTo = findAll(".lc-hand .lc-card", this).at(-1)?.getBoundingClientRect();
    this.#render(table);
    if (table.finished) this.#focusNext();
    if (!last) return;
    await Promise.all([
      near && glide(this, hand, () => (mine ? drawnTo : stackOf(this, last.source))),
      !mine && land(lastCard(this), from, WATCHED),
      !near && carryAway(this, last),
    ]);
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    const control = target instanceof Element && target.closest("[data-do]");
    if (!(control instanceof HTMLElement) || control.ariaDisabled === "true") return;
    const { do: job = "", source = "" } = control.dataset;
    // The second half of a double click would land on whatever the first one brought up.
    if (detail > 1) return;
    if (job === "pick") this.#pick(control, true);
    else if (job === "play" || job === "discard") this.#place(job);
    else if (job === "draw") this.#drawFrom(source);
    else if (job === "undo") this.#stepBack();
    else if (job === "open") openPile(source, this.#table?.piles[COLOURS.indexOf(source)] ?? []);
    else if (job === "details") this.#showDetails();
    else if (job === "next") this.#dismissRound();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A held key would run through a whole move.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    // By position, because a French keyboard types its digits with Shift.
    const digit = /^(?:Digit|Numpad)([1-8])$/.exec(event.code);
    if (digit) findAll("button.lc-held", this)[Number(digit[1]) - 1]?.click();
    else if (event.key === "Escape" && this.#draft) this.#stepBack();
    else return;
    event.preventDefault();
  }

  /** @param {HTMLElement} item @param {HTMLElement} target @param {DOMRect} from */
  #dropped(item, target, from) {
    if (this.#draft?.action) {
      if (item.dataset.source && !target.matches(".lc-camp"))
        this.#drawFrom(item.dataset.source, from);
    } else if (target.matches(".lc-expeditions, [data-do='play']")) this.#place("play", from);
    else if (!target.matches(".lc-hand")) this.#place("discard", from);
  }

  /** @param {HTMLElement} slot @param {boolean} toggles whether picking it again puts it back */
  #pick({ dataset }, toggles) {
    const [card, draft] = [dataset.held ?? "", this.#draft];
    // While a card lies on the table, the places in the hand have shifted.
    const index = draft?.action ? this.scene?.view.hand.indexOf(card) : Number(dataset.index);
    if (toggles && !draft?.action && draft?.index === index) return this.#stepBack();
    this.#redraft({ index: index ?? 0, card });
    this.#focus(`.lc-choice[data-hint]`, `.lc-choice:not([aria-disabled="true"])`);
  }

  /** @param {string} action @param {DOMRect} [from] */
  #place(action, from) {
    const draft = this.#draft;
    if (!draft || !this.#table?.open.some((move) => move.action === action)) return;
    const origin = from ?? findAll(".lc-held", this)[draft.index].getBoundingClientRect();
    this.#redraft({ ...draft, action });
    land(lastCard(this), origin);
    this.#focus(".lc-pile[data-hint]", ".lc-pile[data-target]");
    announce(_("{card} is down. Now draw, or press Escape.", { card: cardName(draft.card) }));
  }

  /** @param {string} source @param {DOMRect} [from] */
  #drawFrom(source, from) {
    if (!this.#draft || !this.#table || stepOf(this.#table) !== "draw") return;
    const { action, card } = this.#draft;
    this.#redraft({ ...this.#draft, source });
    land(findAll(".lc-hand .lc-card", this).at(-1), from ?? stackOf(this, source));
    this.#focus("button.lc-held");
    this.play(`${action} ${card} draw ${source}`);
  }

  #stepBack() {
    if (!this.#draft || this.#draft.source) return;
    const { index } = this.#draft;
    this.#redraft(null);
    this.#focus(`[data-index="${index}"]`);
  }

  /** A card that had been put down flies back to the hand. @param {Draft | null} draft */
  #redraft(draft) {
    const hand = positions(this);
    const returning =
      this.#draft?.action && !draft?.action && lastCard(this)?.getBoundingClientRect();
    const handChanges = Boolean(returning) || (draft?.action && !draft.source);
    this.#draft = draft;
    this.#render();
    if (handChanges) glide(this, hand, () => returning || null);
  }

  #showDetails() {
    if (this.scene) openDialog(_("Score"), ledger(this.scene, this.scene.view.past_rounds));
  }

  #dismissRound() {
    this.#dismissed.add(this.#table?.ply ?? 0);
    this.proceed();
    this.#render();
    deal(this);
    this.#focus("button.lc-held");
  }

  /** Someone who is typing elsewhere keeps their place. */
  #focusNext() {
    if (this.contains(document.activeElement)) this.#focus("[data-do='next']");
  }

  /** Focus the first selector that finds something. @param {...string} selectors */
  #focus(...selectors) {
    selectors.flatMap((selector) => findAll(selector, this))[0]?.focus({ preventScroll: true });
  }
}
