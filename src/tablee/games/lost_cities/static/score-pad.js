// A score pad for a game with real cards. It is kept in this browser, and needs no server.
// A player in a tournament in person can send its totals as their game's result.

import { confirmed } from "/static/js/dialogs.js";
import { announce, find, h, render } from "/static/js/dom.js";
import { _, points } from "/static/js/i18n.js";
import { recall, remember } from "/static/js/preferences.js";
import { askScores, myTables, sendResult } from "/community/static/tournaments/scores.js";
import { COLOURS, CONTINENTS, cardFace, cardName, faceOf, symbol, without } from "./cards.js";
import { reckon, suit, sum, working } from "./scoring.js";

/** @import { RealTable } from "/community/static/tournaments/server.js" */

/**
 * `cards` has the ticked boxes by round, then by player. `finished` is set once the players say so.
 * `game` says which game of a tournament the pad was set for, and `rounds` how many it has.
 * @typedef {{rules: string, colours: number, names: string[], cards: string[][][],
 *   round: number, player: number, finished?: boolean, game?: string, rounds?: number}} Pad
 */

/** A tournament's link opens a pad of its own, so that it wipes nothing from the everyday one. */
const TOURNAMENT = new URLSearchParams(location.search).get("tournament");
const EVERYDAY = "lost-cities-score-pad";
const KEY = TOURNAMENT ? `${EVERYDAY}-tournament` : EVERYDAY;
const ROUNDS = [0, 1, 2];
const PLAYERS = [0, 1];

// The boxed game has colours and no continents, so the pad leads with the colour.
/** @type {Record<string, string>} */
const COLOUR_NAMES = {
  Y: _("Yellow"),
  B: _("Blue"),
  W: _("White"),
  G: _("Green"),
  R: _("Red"),
  P: _("Purple"),
};

const blank = () => ({
  cards: ROUNDS.map(() => PLAYERS.map(() => [])),
  round: 0,
  player: 0,
  finished: false,
});

/** A box is named after its card. A colour's three wagers are `Rx`, `Rx#1` and `Rx#2`. @param {string[]} cards */
function boxesOf(cards) {
  return cards.map((card, index) => {
    const twins = copies(cards.slice(0, index), card);
    return twins ? `${card}#${twins}` : card;
  });
}

/** @param {string} box */
const cardIn = (box) => box.split("#")[0];

/** @param {string[]} cards @param {string} card */
const copies = (cards, card) => cards.filter((other) => other === card).length;

/** A stored sheet may list a wager several times: each then gets a box. @returns {Pad} */
function saved() {
  /** @type {Pad} */
  const stored = recall(KEY, { rules: "two-to-ten", colours: 5, names: ["", ""], ...blank() });
  return { ...stored, cards: stored.cards.map((sheets) => sheets.map(boxesOf)) };
}

let pad = saved();
/** The visitor's games in tournaments, which await a result. @type {RealTable[]} */
let tables = [];
const root = find("#pad");

/** @param {Partial<Pad>} changes */
function update(changes) {
  pad = { ...pad, ...changes };
  remember(KEY, pad);
  draw();
}

/** Cards that the chosen rules lack are kept, in case they come back, but don't count. @param {number} round @param {number} player @param {string} colour */
function column(round, player, colour) {
  return pad.cards[round][player]
    .map(cardIn)
    .filter((card) => suit(colour, pad.rules).includes(card));
}

const colours = () => COLOURS.slice(0, pad.colours);
const rounds = () => ROUNDS.slice(0, pad.rounds);

/** @param {number} round @param {number} player */
function roundScore(round, player) {
  return sum(colours().map((colour) => reckon(column(round, player, colour), pad.rules).score));
}

/** @param {number} player */
const totalOf = (player) => sum(rounds().map((round) => roundScore(round, player)));

/** Who is ahead; or who has won, once the game is finished. */
function standing() {
  const lead = totalOf(0) - totalOf(1);
  const over = pad.finished;
  if (!pad.cards.flat(2).length) return "";
  if (!lead) return over ? _("It is a tie.") : _("The scores are level.");
  const values = { name: nameOf(lead > 0 ? 0 : 1), lead: Math.abs(lead) };
  return over ? _("{name} wins by {lead}.", values) : _("{name} leads by {lead}.", values);
}

/** @param {number} player */
const nameOf = (player) => pad.names[player].trim() || _("Player {number}", { number: player + 1 });

/** A card has one owner: if the other player has the last copy, it is asked for. @param {string} box */
async function toggle(box) {
  const card = cardIn(box);
  const cards = structuredClone(pad.cards);
  const [hands, { player }] = [cards[pad.round], pad];
  const ticked = hands[player].includes(box);
  hands[player] = ticked ? without(hands[player], box) : [...hands[player], box];
  if (copies(hands.flat().map(cardIn), card) > copies(suit(card[0], pad.rules), card)) {
    const values = {
      card: `${COLOUR_NAMES[card[0]]} ${faceOf(card)}`,
      name: nameOf(player),
      other: nameOf(1 - player),
    };
    const detail = _("{card} is on {other}’s sheet for this round.", values);
    if (!(await confirmed(_("Give it to {name}?", values), detail, _("Move the card"), "primary")))
      return;
    const theirs = hands[1 - player];
    theirs.splice(theirs.map(cardIn).lastIndexOf(card), 1);
  }
  update({ cards, finished: false });
  announce(`${nameOf(player)} ${points(roundScore(pad.round, player))}`);
}

function totals() {
  const heads = rounds().map((round) =>
    h("th", { scope: "col" }, _("Round {number}", { number: round + 1 })),
  );
  const rows = PLAYERS.map((player) => {
    const cells = rounds().map((round) => h("td", {}, sheetButton(round, player)));
    const name = h(
      "th",
      { scope: "rowgroup", colspan: rounds().length + 1 },
      h("bdi", {}, nameOf(player)),
    );
    const total = h("td", { "data-total": player }, points(totalOf(player)));
    return h("tbody", {}, h("tr", {}, name), h("tr", {}, cells, total));
  });
  const head = h("tr", {}, heads, h("th", { scope: "col" }, _("Total")));
  return h("table", { class: "lc-totals" }, h("thead", {}, head), rows);
}

/** @param {number} round @param {number} player */
function sheetButton(round, player) {
  const score = points(roundScore(round, player));
  const attributes = {
    class: "button",
    "data-sheet": `${round} ${player}`,
    "aria-pressed": round === pad.round && player === pad.player,
    "aria-label": `${sheetTitle(round, player)}, ${score}`,
    onclick: () => update({ round, player }),
  };
  return h("button", attributes, score);
}

/** @param {number} round @param {number} player */
function sheetTitle(round, player) {
  return _("{name}, round {number}", { name: nameOf(player), number: round + 1 });
}

/** @param {string} colour */
function expedition(colour) {
  const [mine, theirs] = [pad.player, 1 - pad.player].map((who) => column(pad.round, who, colour));
  const ticked = pad.cards[pad.round][pad.player];
  const boxes = boxesOf(suit(colour, pad.rules));
  const buttons = boxes.map((box, index) => {
    const card = cardIn(box);
    // The other player's copies strike out the last of the boxes that are not ticked here.
    const freeAfter = boxes.slice(index + 1).filter((other) => !ticked.includes(other));
    const attributes = {
      "data-laid": card,
      "data-theirs":
        !ticked.includes(box) && copies(freeAfter.map(cardIn), card) < copies(theirs, card),
      "aria-pressed": ticked.includes(box),
      "aria-label": cardName(card),
      onclick: () => toggle(box),
    };
    return h("button", attributes, cardFace(card));
  });
  const title = `${COLOUR_NAMES[colour]} · ${CONTINENTS[colour]}`;
  return h(
    "div",
    { class: "lc-sheet", "data-colour": colour, role: "group", "aria-label": title },
    h(
      "p",
      {},
      symbol(colour),
      h("strong", {}, COLOUR_NAMES[colour]),
      h("small", {}, working(mine, pad.rules)),
      h("b", {}, points(reckon(mine, pad.rules).score)),
    ),
    h("div", {}, buttons),
  );
}

/**
 * @template {"rules" | "colours"} K
 * @param {string} legend @param {K} name @param {[Pad[K], string][]} choices
 */
function setting(legend, name, choices) {
  const labels = choices.map(([value, label]) => {
    const onchange = () => update({ [name]: value });
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked: pad[name] === value,
      onchange,
    });
    return h("label", {}, input, label);
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "segmented" }, labels));
}

/** @param {number} player */
function nameField(player) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => update({ names: pad.names.with(player, target.value) });
  const input = h("input", { value: pad.names[player], maxlength: 30, oninput });
  const label = _("Player {number}", { number: player + 1 });
  return h("label", { class: "field" }, h("span", {}, label), input);
}

async function clear() {
  const detail =
    pad.rounds === 1
      ? _("Both sheets will be wiped.")
      : _("All three rounds will be wiped. The names stay.");
  if (await confirmed(_("Start a new game?"), detail, _("Wipe the pad"))) update(blank());
}

function next() {
  update(pad.player ? { round: pad.round + 1, player: 0 } : { player: 1 });
  scrollTo(0, 0);
}

function finish() {
  update({ finished: true });
  scrollTo(0, 0);
}

/** After the last sheet, it finishes the game. */
function nextButton() {
  const round = pad.round + pad.player;
  if (!(round in rounds()))
    return h("button", { class: "button primary", onclick: finish }, _("Finish the game"));
  const title = _("Next: {sheet}", { sheet: sheetTitle(round, 1 - pad.player) });
  return h("button", { class: "button primary", onclick: next }, title);
}

/** To the board, with this round's expeditions and the turn of the player whose sheet is open. */
function analysisLink() {
  const { round, player, rules } = pad;
  const laid = (/** @type {number} */ who) =>
    colours()
      .flatMap((colour) => column(round, who, colour))
      .join("");
  const earlier = (/** @type {number} */ who) =>
    sum(
      rounds()
        .slice(0, round)
        .map((each) => roundScore(each, who)),
    );
  const fields = [
    `rules.${rules}_expeditions.${pad.colours}`,
    ...(round
      ? [`rounds.3_round.${round + 1}_totals.${earlier(player)}.${earlier(1 - player)}`]
      : []),
    `mine.${laid(player)}_theirs.${laid(1 - player)}`,
  ];
  const href = `/analyse/set-up?position=lost-cities_${fields.join("_")}`;
  return h(
    "a",
    { class: "button", href },
    _("Ask the expert what {name} should play", { name: nameOf(player) }),
  );
}

/** On the everyday pad, only the names can tell which player has which seat. @param {RealTable} table */
function offerToSend(table) {
  const names = pad.names.map((name) => name.trim());
  const reversed = names[0] === table.names[1] || names[1] === table.names[0];
  const onclick = () =>
    askScores(table, {
      title: _("Send the result"),
      action: _("Send"),
      scores: (reversed && !TOURNAMENT ? [1, 0] : PLAYERS).map(totalOf),
      swaps: !TOURNAMENT,
      async send(scores) {
        await sendResult(table, scores);
        location.assign(`/tournaments/${table.tournament}`);
      },
    });
  return h(
    "p",
    { class: "notice row spread" },
    h("a", { href: `/tournaments/${table.tournament}` }, h("bdi", {}, table.title)),
    h("button", { class: "button primary", onclick }, _("Send the result")),
  );
}

async function findTables() {
  const all = await myTables("lost-cities");
  tables = all.filter(({ tournament }) => !TOURNAMENT || tournament === TOURNAMENT);
  const [table] = tables;
  const game = table && `${table.tournament} ${table.round} ${table.game}`;
  if (!TOURNAMENT || !game || game === pad.game) return draw();
  const { rules, expeditions, rounds: count } = table.options;
  const version = { rules: String(rules), colours: Number(expeditions), rounds: Number(count) };
  update({ ...blank(), ...version, names: table.names, game });
}

function draw() {
  render(
    root,
    totals(),
    h("p", { class: "lc-standing", role: "status" }, standing()),
    tables.map(offerToSend),
    h("h2", {}, sheetTitle(pad.round, pad.player)),
    h("div", { class: "lc-sheets" }, colours().map(expedition)),
    nextButton(),
    analysisLink(),
    !TOURNAMENT && h("div", { class: "lc-names" }, PLAYERS.map(nameField)),
    setting(_("Cards"), "rules", [
      ["two-to-ten", _("Cards 2 to 10, as in the box")],
      ["one-to-ten", _("Cards 1 to 10")],
    ]),
    setting(_("Continents"), "colours", [
      [5, _("Five continents")],
      [6, _("Six continents")],
    ]),
    h("button", { class: "button", onclick: clear }, _("Wipe the pad")),
  );
}

// Another tab may hold the same pad.
addEventListener("storage", () => {
  pad = saved();
  draw();
});
draw();
findTables();
