// The board of a game that has none of its own: its view, and its moves a step at a time.

import { seatPlate } from "../board.js";
import { CANCEL, CONFIRM, StepBoard } from "../kit/step-board.js";
import { h, pageData } from "../dom.js";
import { _, points } from "../i18n.js";
import { card, labels, ownFields, picture, places, tableFields } from "./generic-fields.js";
import { choicesOf, stepsOf } from "./generic-steps.js";

/** @import { Scene } from "../board.js" */
/** @import { Step } from "./generic-steps.js" */

/** Up to this many moves, each also gets a button of its own. */
const FEW = 6;

/** @type {Record<string, string | undefined>} */
const words = pageData().words;
const everyChoice = choicesOf(Object.keys(words));

/** @param {string} move */
const inWords = (move) => words[move] ?? move;

/** @param {Scene} scene @returns {string[]} */
const handOf = ({ view }) => (Reflect.get(view, "hand") ?? []).map(String);

export default class GenericBoard extends StepBoard {
  /** @type {Map<string, Step[]>} */
  #steps = new Map();

  connectedCallback() {
    this.className = "generic";
  }

  /** @param {Scene} scene @param {Scene | null} previous */
  draw(scene, previous) {
    this.#steps = stepsOf(scene.legal.length ? scene.view.legal : [], handOf(scene), everyChoice);
    return super.draw(scene, previous);
  }

  /** @param {string} move */
  pathsOf(move) {
    const steps = this.#steps.get(move)?.map(({ id }) => id) ?? [move];
    return this.#steps.size <= FEW && steps[0] !== move ? [steps, [move]] : [steps];
  }

  /** @param {Scene} scene */
  layout(scene) {
    const { view, hands } = scene;
    const players = view.scores.map((score, seat) =>
      h(
        "li",
        {},
        seatPlate(seat),
        h("b", {}, points(score)),
        hands && picture(hands[seat]),
        ownFields(scene, seat),
      ),
    );
    const fields = tableFields(scene, (place) => this.#place(place));
    const hand = handOf(scene).map((name, index) => this.#card(name, index));
    return [
      h("ul", { class: "players", "aria-label": _("Players") }, players),
      h("section", { class: "fields", tabindex: 0, "aria-label": _("On the table") }, fields),
      !hands &&
        hand.length > 0 &&
        h("section", { class: "hand", "aria-label": _("Your hand") }, hand),
      h(
        "p",
        { class: "prompt", "data-notices": this.draft.steps.length ? "busy" : "free" },
        h("span", {}, this.#prompt(scene)),
      ),
      h("div", { class: "moves" }, this.#buttons(scene)),
    ];
  }

  /** @param {Scene} scene */
  logLines({ view, movers, seats }) {
    return view.moves.map((move, ply) => {
      const seat = movers.at(ply) ?? null;
      const text =
        seat === null
          ? inWords(move)
          : _("{name}: {move}", { name: seats[seat].name, move: inWords(move) });
      return { ply, seat, text };
    });
  }

  /** The steps that can be taken next. */
  get #next() {
    const { moves, steps } = this.draft;
    const all = moves.flatMap((move) => this.#steps.get(move)?.[steps.length] ?? []);
    return [...new Map(all.map((step) => [step.id, step])).values()];
  }

  /** @param {string} step */
  #control(step) {
    return {
      "data-choose": step,
      "data-hint": step === this.draft.towards(this.scene?.suggestion ?? null),
      "aria-disabled": !this.draft.with(step),
    };
  }

  /** @param {string} name @param {number} index */
  #card(name, index) {
    const step = `card ${name}`;
    const more = {
      "data-drag": step,
      "aria-keyshortcuts": index < 9 ? index + 1 : null,
      "aria-pressed": this.draft.steps.includes(step),
    };
    return h("button", { class: "held", ...this.#control(step), ...more }, card(name));
  }

  /** A column's heading takes the step that names it. @param {string} place */
  #place(place) {
    const step = this.#next.find(({ word, isCard }) => word === place && !isCard)?.id;
    const text = labels[place] ?? place;
    if (!step) return h("span", { class: "place" }, text);
    return h("button", { class: "place", "data-drop": step, ...this.#control(step) }, text);
  }

  /** @param {Scene} scene */
  #prompt({ view, seats }) {
    const { moves, steps, aim } = this.draft;
    if (view.winners) return _("The game is over.");
    if (!moves.length)
      return this.sent
        ? inWords(this.sent)
        : _("Waiting for {name}…", { name: seats[view.turn].name });
    if (aim) return inWords(aim);
    if (steps.length) return `${spelt(this.#steps.get(moves[0])?.slice(0, steps.length) ?? [])}…`;
    return this.#steps.size > FEW && this.#next.some(({ isCard }) => isCard)
      ? _("Pick a card")
      : _("Choose a move");
  }

  /** @param {Scene} scene */
  #buttons({ legal, suggestion }) {
    const { steps, move } = this.draft;
    /** @param {string} step @param {string} text @param {boolean} primary */
    const button = (step, text, primary) =>
      h("button", { class: primary ? "button primary" : "button", "data-choose": step }, text);
    const whole = (/** @type {string} */ each) =>
      h(
        "button",
        {
          class: each === suggestion ? "button primary" : "button",
          "data-move": each,
          ...this.#control(each),
        },
        inWords(each),
      );
    if (suggestion && !legal.includes(suggestion)) return [whole(suggestion)];
    if (!steps.length && this.#steps.size <= FEW) return legal.map(whole);
    const offered = this.#next.filter(({ isCard, word }) => !isCard && !places.includes(word));
    return [
      ...offered.map((step) =>
        button(
          step.id,
          spelt([step]) || _("Nothing more"),
          step.id === this.draft.towards(suggestion),
        ),
      ),
      move && button(CONFIRM, _("Play"), true),
      steps.length > 0 && button(CANCEL, _("Cancel"), false),
    ];
  }
}

/** @param {Step[]} steps */
function spelt(steps) {
  return steps
    .flatMap(({ label }) => label.map((word) => labels[word] ?? word))
    .join(" ")
    .trim();
}
