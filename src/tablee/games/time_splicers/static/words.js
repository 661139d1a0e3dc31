// Cards, moves and what they set off, in words.

import { _, listed, ngettext } from "/static/js/i18n.js";
import { isNumbered, numberOf, seatsAt } from "./pieces.js";
import { overflows } from "./steps.js";

/** @import { GameEvent, Scene, View } from "./types.js" */

export const COLLAPSES = ["empty", "partial", "complete"];

/** Whether a seat had left before a move. @param {View} view @param {number} seat */
const hasLeft = (view, seat, ply = view.moves.length) =>
  view.left.some((gone) => gone.seat === seat && gone.ply <= ply);

/** @param {string} card */
export function cardName(card) {
  if (!isNumbered(card)) return card === "vortex" ? _("Vortex") : _("Freeze");
  const number = numberOf(card);
  const name = pick(card[0], {
    B: _("blue {number}", { number }),
    G: _("green {number}", { number }),
    R: _("red {number}", { number }),
    Y: _("yellow {number}", { number }),
  });
  return name.replace(" ", "\u00a0");
}

/** @param {string} colour */
export function timelineName(colour) {
  return pick(colour, {
    B: _("Blue timeline"),
    G: _("Green timeline"),
    R: _("Red timeline"),
    Y: _("Yellow timeline"),
  });
}

/** @param {Scene} scene @param {number[]} seats */
export const names = (scene, seats) => listed(seats.map((seat) => scene.seats[seat].name));

/** A place and who stands there. @param {Scene} scene @param {View} view @param {string} place */
export function placeName(scene, view, place) {
  const name = place === "portal" ? _("Portal") : cardName(place);
  const seats = seatsAt(view, place);
  return seats.length ? `${name} (${names(scene, seats)})` : name;
}

/** @param {string} move */
export function moveName(move) {
  const [verb, card] = parts(move);
  return pick(verb, {
    move: _("Move to the {card}", { card }),
    play: _("Play the {card}", { card }),
    vortex: _("Take a vortex to the {card}", { card }),
    jump: _("Jump to the {card}", { card }),
    land: _("Land on the {card}", { card }),
    portal: _("Enter the Portal"),
    freeze: _("Freeze this timeline"),
    end: _("End turn"),
  });
}

/** @param {GameEvent} event */
export function eventName({ kind }) {
  return pick(kind, {
    "fixed-point": _("Fixed point"),
    lifted: _("Freeze lifted"),
    empty: _("Empty collapse"),
    partial: _("Partial collapse"),
    complete: _("Complete collapse"),
    reveal: _("New timeline"),
    reshuffle: _("Deck reshuffled"),
    overflow: _("Overflow"),
  });
}

/**
 * What a move would do, a few words at a time.
 * @param {Scene} scene @param {string} move
 * @returns {{text: string, crystals?: number, tokens?: number, warning?: boolean}[]}
 */
export function consequences(scene, move) {
  const overflow = _("Overflow! You lose your hand");
  const preview = scene.previews?.moves[move];
  if (!preview) return overflows(scene, move) ? [{ text: overflow, warning: true }] : [];
  const { events, draws, wins } = preview;
  /** @type {ReturnType<typeof consequences>} */
  const lines = events.flatMap((event) => {
    const { kind, crystals, tokens, seats = [] } = event;
    if (kind === "overflow") {
      const fine = tokens ? tokenCount(-tokens) : crystals && crystalCount(-crystals);
      const text = fine ? _("Overflow! You lose your hand and {fine}", { fine }) : overflow;
      return [{ text, warning: true }];
    }
    const line = { text: eventName(event), crystals, tokens };
    if (!event.to || wins) return [line];
    const moved =
      event.to === "displaced"
        ? ngettext("{n} meeple displaced", "{n} meeples displaced", seats.length)
        : ngettext("{n} meeple to the {card}", "{n} meeples to the {card}", seats.length, {
            card: cardName(event.to),
          });
    return [line, { text: moved }];
  });
  const all = [
    move.startsWith("jump") && { text: _("Spends a token, not your main action") },
    move === "freeze" && {
      text: _("It will stay even if everyone leaves it. Not your main action"),
    },
    draws > 0 && { text: ngettext("Draw {n} card", "Draw {n} cards", draws) },
    ...lines,
    wins ? { text: _("You win!") } : move === "portal" && { text: _("Your turn ends") },
  ].filter((line) => line !== false);
  return all.length || move === "end" ? all : [{ text: _("Nothing collapses") }];
}

/** A change in crystals or tokens. @param {{crystals?: number, tokens?: number}} change */
export function changeInWords({ crystals = 0, tokens = 0 }) {
  const amount = crystals || tokens;
  const words = crystals ? crystalCount(Math.abs(amount)) : tokenCount(Math.abs(amount));
  return amount ? `${amount > 0 ? "+" : "−"}${words}` : "";
}

/** @param {number} n */
export const crystalCount = (n) => ngettext("{n} crystal", "{n} crystals", n);
/** @param {number} n */
export const tokenCount = (n) => ngettext("{n} token", "{n} tokens", n);
/** @param {number} n */
export const cardCount = (n) => ngettext("{n} card", "{n} cards", n);

/** The seat that made each move. @param {View} view */
export function moversOf({ moves, scores, start }) {
  let turns = start?.turn ?? 0;
  return moves.map(
    (move) => (move === "end" || move === "portal" ? turns++ : turns) % scores.length,
  );
}

/**
 * A line for each move and each thing that it set off.
 * @param {Scene} scene @param {GameEvent[]} events
 */
export function log(scene, events) {
  const movers = moversOf(scene.view);
  return scene.view.moves.flatMap((move, ply) => {
    const seat = movers[ply];
    const texts = [
      ...(move === "end" ? [] : [moveLine(move, scene.seats[seat].name)]),
      ...events.filter((event) => event.ply === ply).map((event) => eventLine(scene, event, seat)),
    ];
    return texts.map((text) => ({ ply, seat, text }));
  });
}

/** @param {string} move @param {string} name */
function moveLine(move, name) {
  const [verb, card] = parts(move);
  return pick(verb, {
    move: _("{name} moves to the {card}.", { name, card }),
    play: _("{name} plays the {card}.", { name, card }),
    vortex: _("{name} takes a vortex to the {card}.", { name, card }),
    jump: _("{name} jumps to the {card}.", { name, card }),
    land: _("{name} lands the displaced meeples on the {card}.", { name, card }),
    portal: _("{name} enters the Portal.", { name }),
    freeze: _("{name} freezes their timeline.", { name }),
  });
}

/** @param {Scene} scene @param {GameEvent} event @param {number} seat */
function eventLine(scene, event, seat) {
  const { seats = [], to } = event;
  const sentences = [cause(scene, event)];
  const change = changeInWords(event);
  if (change) sentences.push(_("{name}: {change}.", { name: names(scene, [seat]), change }));
  else if (COLLAPSES.includes(event.kind) && hasLeft(scene.view, seat, event.ply)) {
    sentences.push(
      _("No crystal for {name}, who is out of the game.", { name: names(scene, [seat]) }),
    );
  }
  if (to === "displaced") sentences.push(_("Displaced: {names}.", { names: names(scene, seats) }));
  else if (to && seats.length) {
    const values = { names: names(scene, seats), card: cardName(to) };
    sentences.push(
      ngettext("{names} goes to the {card}.", "{names} go to the {card}.", seats.length, values),
    );
  }
  return sentences.join(" ");
}

/** @param {Scene} scene @param {GameEvent} event */
function cause(scene, { kind, cards = [], seats = [] }) {
  const n = cards.length;
  switch (kind) {
    case "fixed-point":
      return _("Fixed point: {n} timelines hold the number {number}.", {
        n,
        number: numberOf(cards[0]),
      });
    case "lifted":
      return _("{name} comes back, which lifts their freeze.", { name: names(scene, seats) });
    case "empty":
      return ngettext(
        "Empty collapse: nobody is left on a timeline of {n} card.",
        "Empty collapse: nobody is left on a timeline of {n} cards.",
        n,
      );
    case "partial":
      return _("Partial collapse: {run} is an unbroken run.", {
        run: cards.map(numberOf).join("-"),
      });
    case "complete":
      return _("Complete collapse: {n} cards with a Singularity.", { n });
    case "reveal":
      return _("No timeline is left, so the {card} starts a new one.", {
        card: cardName(cards[0]),
      });
    case "reshuffle":
      return _("The discards are shuffled into a new deck.");
    case "overflow":
      return _("Overflow: a hand of {n} cards is discarded.", { n });
  }
}

/** A move's verb, and its card's name. @param {string} move */
function parts(move) {
  const [verb, card] = move.split(" ");
  return [verb, card && cardName(card)];
}

/** @param {string} key @param {Record<string, string>} texts */
const pick = (key, texts) => texts[key];
