// What reaches a player on any page: challenges, their turn, and the way to their next game.

import { get, guarded, post } from "./api.js";
import { fill, findAll, h, icon } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { recall, remember } from "./preferences.js";
import { fetchPart } from "/community/static/parts.js";
import { me, onEvent, refresher } from "./stream.js";

const POSTPONED = "postponed";
const tableHere = location.pathname.match(/^\/t\/(\w+)$/)?.[1];
const cards = h("aside", {
  class: "challenges",
  "aria-label": _("Challenges"),
  "aria-live": "polite",
});

const answer = guarded(async (/** @type {HTMLElement} */ card, /** @type {string} */ choice) => {
  const { table } = card.dataset;
  if (choice === "later") remember(POSTPONED, [table, ...recall(POSTPONED, [])].slice(0, 50));
  else await post(`/api/tables/${table}/${choice}`);
  if (choice === "join") location.assign(`/t/${table}`);
  else showChallenges();
});

const showChallenges = refresher(async () => {
  if (!(await me())) return;
  const postponed = recall(POSTPONED, /** @type {unknown[]} */ ([]));
  const all = findAll(".challenge", await fetchPart("challenges"));
  const [card] = all.filter(({ dataset }) => !postponed.includes(dataset.table));
  if (card?.dataset.table === findAll(".challenge", cards)[0]?.dataset.table) return;
  for (const button of card ? findAll("[data-answer]", card) : []) {
    button.addEventListener("click", () => answer(card, button.dataset.answer ?? ""));
  }
  fill(cards, card);
});

class NextGame extends HTMLElement {
  refresh = refresher(async () => {
    const player = await me();
    /** @type {import("/static/js/table/types.js").Table[]} */
    const tables = player ? (await get("/api/tables")).tables : [];
    const rematch = tables.find(({ id }) => id === tableHere)?.rematch;
    const waiting = tables.filter(
      ({ id, legal, seat }) =>
        id !== tableHere && id !== rematch && (legal.length || seat === null),
    );
    const label = ngettext(
      "{n} other game awaits you",
      "{n} other games await you",
      waiting.length,
    );
    const link = {
      class: "icon-button",
      href: `/t/${waiting[0]?.id}`,
      title: label,
      "aria-label": `${_("Next game")} (${label})`,
    };
    fill(
      this,
      waiting.length > 0 &&
        h("a", link, h("span", {}, _("Next game")), h("b", {}, waiting.length), icon("next")),
    );
  }, 500);

  connectedCallback() {
    onEvent(({ type, table }) => type !== "chat" && table !== tableHere && this.refresh());
    this.refresh();
  }
}

/** Loaded only by those who want notifications, or once did. */
const notifications = () => import("./notifications.js");

onEvent(({ type, table }) => {
  // At a table, a card would cover the board: the next-game button leads to challenges instead.
  if (!tableHere && ["sync", "challenge", "table"].includes(type)) showChallenges();
  if (!recall("notify", false)) return;
  if (type === "sync") notifications().then(({ keepSubscription }) => keepSubscription());
  else if (table && (type === "turn" || type === "challenge")) {
    const title = type === "turn" ? _("Your turn") : _("You are challenged");
    notifications().then(({ notify }) => notify(title, table));
  }
});

let wanted = recall("notify", false);
addEventListener("preferences", () => {
  if (wanted === recall("notify", false)) return;
  wanted = !wanted;
  notifications().then(({ keepSubscription }) => keepSubscription());
});

document.body.append(cards);
customElements.define("tablee-next-game", NextGame);
