// The Lost Cities board. A move has three steps: a card, where it goes, and where to draw.

import { openDialog } from "/static/js/dialogs.js";
import { announce, findAll } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { RoundBoard } from "/static/js/kit/round-board.js";
import { cardName, without } from "./cards.js";
import { WATCHED, carryAway, deal, land, lastCard, placeInHand, stackOf } from "./animations.js";
import { logLines } from "./history.js";
import { cardTracker, ledger } from "./score-summary.js";
import { layout } from "./parts.js";
import { pathsOf, progressOf } from "./steps.js";
import { currentTable, finishedTable } from "./table.js";

/** @import { Draft } from "/static/js/kit/step-board.js" */
/** @import { Previews, Scene, Tracker, View } from "./table.js" */

/** @extends {RoundBoard<View, Previews>} */
export default class extends RoundBoard {
  home = "button.lc-held, [data-do='next']";
  logLines = logLines;
  /** The card that last came into the hand. @type {string | null} */
  #fresh = null;
  /** Kept for a moment while the next one is coming, so that its figures don't blink. @type {Tracker | null} */
  #tracker = null;

  connectedCallback() {
    this.classList.add("lc-board");
  }

  /** @param {string} move */
  pathsOf(move) {
    return pathsOf(move, this.scene?.view.hand ?? []);
  }

  /** @param {Scene} scene */
  layout(scene) {
    return layout(this.#tableFor(scene), scene, {
      fresh: this.#fresh,
      tracker: this.#tracker,
      details: () => openDialog(_("Score"), ledger(scene, scene.view.past_rounds)),
      dismiss: () => this.dismissRound(),
    });
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  draw(scene, previous) {
    const before = previous?.seat === scene.seat ? previous : null;
    if (before?.view.moves.length !== scene.view.moves.length) this.#noteFreshCard(scene, before);
    const aided = scene.aids && scene.seat !== null && !scene.view.winners;
    const kept = before && scene.previewsComing ? this.#tracker : null;
    this.#tracker = aided ? (scene.previews?.tracker ?? kept) : null;
    const drawn = super.draw(scene, previous);
    if (!previous && !scene.view.moves.length && scene.live) deal(this);
    return drawn;
  }

  /** @param {Scene} previous @param {boolean} shown */
  async playOut(previous, shown) {
    const { last, near, finished } = this.#tableFor(/** @type {Scene} */ (this.scene));
    // A finished round may stay in sight while the next one begins.
    if (!last || (finished && this.isIntermission(previous))) return this.update();
    const mine = last.seat === near;
    const from = placeInHand(this, mine, last.card);
    const drawnTo = findAll(".lc-hand .lc-card", this).at(-1)?.getBoundingClientRect();
    const sliding = this.slide(() => (shown ? drawnTo : mine ? stackOf(this, last.source) : null));
    await Promise.all([
      sliding,
      !shown && land(lastCard(this), from, WATCHED),
      !mine && carryAway(this, last),
    ]);
  }

  /** @param {Draft} before @param {DOMRect} [from] */
  showStep(before, from) {
    const [was, now] = [progressOf(before, null), progressOf(this.draft, this.sent)];
    if (now?.source) {
      this.update();
      land(findAll(".lc-hand .lc-card", this).at(-1), from ?? stackOf(this, now.source));
    } else if (now?.action && now.action !== was?.action) {
      const origin = from ?? lastOrHeld(this, was?.action);
      this.slide();
      land(lastCard(this), origin);
      announce(_("{card} is down. Now draw, or press Escape.", { card: cardName(now.card) }));
    } else {
      // A card that had been put down flies back to the hand.
      const returning = was?.action && lastCard(this)?.getBoundingClientRect();
      if (returning) this.slide(() => returning);
      else this.update();
    }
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
  #tableFor(scene) {
    if (this.isIntermission(scene)) return finishedTable(scene);
    return currentTable(scene, this.draft, this.sent);
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  #noteFreshCard({ view }, previous) {
    const gained = (previous?.view.hand ?? []).reduce(without, view.hand);
    if (gained.length) this.#fresh = gained.length === 1 ? gained[0] : null;
    else if (previous?.view.turn === view.seat)
      this.#fresh = view.moves.at(-1)?.split(" ")[1] ?? null;
  }

  dismissRound() {
    super.dismissRound();
    deal(this);
  }
}

/** Where the card in hand lies now. @param {HTMLElement} board @param {string | undefined} down */
function lastOrHeld(board, down) {
  const card = down ? lastCard(board) : board.querySelector(".lc-held[aria-pressed='true']");
  return card?.getBoundingClientRect();
}
