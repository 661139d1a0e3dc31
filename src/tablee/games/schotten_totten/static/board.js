// The Schotten Totten board. A move has two steps: a card, then a stone.

import { Draft } from "/static/js/kit/step-board.js";
import { findAll, h, toast } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { fly } from "/static/js/board.js";
import { RoundBoard } from "/static/js/kit/round-board.js";
import { cardTracker, ledger } from "./panels.js";
import { layout } from "./parts.js";
import { openStone } from "./stone-details.js";
import { beforeClaims, currentTable, finishedTable, readMove, stepTo } from "./table.js";
import { claimInWords, logLines } from "./words.js";

/** @import { Previews, Scene, View } from "./table.js" */

/** @extends {RoundBoard<View, Previews>} */
export default class extends RoundBoard {
  home = "button.st-held, [data-do='next']";
  logLines = logLines;
  forced = "pass";
  /** The stone under the mouse or the keyboard's focus. @type {number | null} */
  #glance = null;
  /** How often the player has asked for the next claim, in this position. */
  #page = 0;
  /** Whether a card is still landing, so that the stones it wins do not move yet. */
  #landing = false;
  /** @type {ReturnType<typeof openStone> | null} */
  #showStone = null;

  constructor() {
    super();
    this.addEventListener("pointerover", ({ target, pointerType }) =>
      this.#lookAt(pointerType === "mouse" ? target : null),
    );
    this.addEventListener("focusin", () => this.#lookAt(this.querySelector(":focus-visible")));
  }

  connectedCallback() {
    this.classList.add("st-board");
  }

  /** @param {string} move */
  pathsOf(move) {
    const { card, stone } = readMove(move);
    return [card ? [card, stepTo(stone)] : [move]];
  }

  /** A stone is narrower than a finger, and a placed card never moves.
   * @param {string} move @param {boolean} byFinger */
  asksFirst(move, byFinger) {
    return byFinger && move !== "pass";
  }

  /** @param {Scene} scene */
  layout(scene) {
    const table = this.#tableFor(scene);
    this.#showStone?.(table, scene);
    return layout(this.#landing ? beforeClaims(table) : table, scene, {
      glance: this.#glance,
      page: this.#page,
      turnPage: () => {
        this.#page += 1;
        this.update();
      },
      dismiss: () => this.dismissRound(),
    });
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  draw(scene, previous) {
    if (scene.view.moves.length !== previous?.view.moves.length) this.#page = 0;
    return super.draw(scene, previous);
  }

  /** First the card and the draw, then the stones. @param {Scene} previous */
  async playOut(previous) {
    const { last, near, finished, claims, ply } = this.#tableFor(/** @type {Scene} */ (this.scene));
    if (finished && this.isIntermission(previous)) return this.update();
    const [deck, hand] = [".st-deck", last?.seat === near ? ".st-hand" : ".st-fan"].map(
      (selector) => findAll(selector, this).at(0),
    );
    this.#landing = claims.some((claim) => claim.ply === ply);
    await this.slide((card) => (card.closest(".st-lane") ? hand : deck));
    if (!this.#landing) return;
    this.#landing = false;
    await this.slide();
  }

  /** @param {Draft} _before @param {DOMRect} [from] */
  showStep(_before, from) {
    if (!from) return void this.slide();
    this.update();
    for (const card of findAll("[data-last]", this)) fly(card, from);
  }

  /** With no card picked, a tap on a stone asks about it. @param {string} step */
  stray(step) {
    const { scene } = this;
    const { stone } = readMove(`play card ${step}`);
    if (!scene || stone < 0) return super.stray(step);
    if (!this.draft.steps.length) {
      this.#showStone = openStone(stone);
      return this.#showStone(this.#tableFor(scene), scene);
    }
    const values = { stone: stone + 1 };
    if (scene.view.owners[stone] !== null)
      toast(_("Stone {stone} has been claimed, so it takes no more cards.", values));
    else if (!scene.view.legal.some((move) => move.endsWith(step)))
      toast(_("You already have three cards at stone {stone}.", values));
    super.stray(step);
  }

  /** @param {Scene} scene */
  summary(scene) {
    const { claims, moves } = scene.view;
    const last = claims.filter(({ ply }) => ply === moves.length);
    return h(
      "div",
      { class: "stack" },
      last.map((claim) => h("p", {}, claimInWords(claim, scene))),
      ledger(scene),
    );
  }

  /** @param {Scene} scene */
  tracker({ previews }) {
    return previews && cardTracker(previews.tracker.unseen);
  }

  /** @param {Scene} scene */
  #tableFor(scene) {
    if (this.isIntermission(scene)) return finishedTable(scene, new Draft([]));
    return currentTable(scene, this.draft, this.sent);
  }

  /** @param {EventTarget | null} target */
  #lookAt(target) {
    const stone =
      target instanceof Element && target.closest(".st-lane")?.getAttribute("data-stone");
    const before = this.#glance;
    this.#glance = stone ? Number(stone) : null;
    if (this.#glance !== before && this.draft.steps.length === 1) this.update();
  }
}
