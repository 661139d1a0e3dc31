import { get } from "../api.js";
import { fill, find, h, icon } from "../dom.js";
import { _, listed } from "../i18n.js";
import { currentPlayer } from "../player.js";
import { seatNames } from "../seats.js";

const SHOWN_AT_FIRST = 4;
const REFRESH = 30_000;

/**
 * Report my unfinished tables, those awaiting my move first, while the page is in sight.
 * @param {(tables: import("../table/types.js").Table[]) => void} show
 */
function watchMyTables(show) {
  const refresh = async () => {
    if (document.hidden || !navigator.onLine) return;
    // A failure needs no word: the list stays as it was until the next try.
    const answer = await currentPlayer()
      .then((player) => player && get("/api/tables"))
      .catch(() => null);
    if (answer) show(answer.tables);
  };
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, REFRESH);
  refresh();
}

/** @param {import("../table/types.js").Table} table */
function tile(table) {
  const card = document.querySelector(`[data-game="${CSS.escape(table.game)}"]`);
  const others = seatNames(table.seats).filter(
    (_name, seat) => seat !== table.seat && table.seats[seat].kind !== "open",
  );
  const mine = table.legal.length > 0;
  const state =
    table.status === "waiting" ? _("Waiting for players") : mine ? _("Your turn") : _("Their turn");
  return h(
    "li",
    {},
    h(
      "a",
      { class: "my-game", href: `/t/${table.id}` },
      h("img", { src: card?.querySelector("img")?.src, alt: "" }),
      h(
        "span",
        { class: "grow" },
        h("strong", {}, card?.querySelector("h2")?.textContent ?? table.game),
        others.length > 0 &&
          h("span", { class: "muted small" }, _("with {names}", { names: listed(others) })),
        h("span", { class: mine ? "badge accent" : "badge" }, state),
      ),
      icon("next"),
    ),
  );
}

export function watchMyGames() {
  const [section, list, more] = ["#my-games", "#my-games ul", "#my-games button"].map((selector) =>
    find(selector),
  );
  /** @type {HTMLElement[]} */
  let tiles = [];
  let limit = SHOWN_AT_FIRST;
  let drawn = "";
  const draw = () => {
    section.hidden = tiles.length === 0;
    more.hidden = tiles.length <= limit;
    fill(list, tiles.slice(0, limit));
  };
  more.addEventListener("click", () => {
    limit = Infinity;
    draw();
  });
  watchMyTables((tables) => {
    // A redraw would take the focus away, so there is none without news.
    const news = tables.map(({ id, version }) => `${id}:${version}`).join();
    if (news === drawn) return;
    [drawn, tiles] = [news, tables.map(tile)];
    draw();
  });
}
