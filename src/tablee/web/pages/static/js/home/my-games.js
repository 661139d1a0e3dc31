import { me, onEvent, refresher } from "../stream.js";
import { get } from "../api.js";
import { fill, find, h, icon } from "../dom.js";
import { _, listed } from "../i18n.js";
import { seatNames } from "../seats.js";

const SHOWN_AT_FIRST = 4;

/** @param {import("../table/types.js").Table} table */
function state({ status, seat, seats, legal, turn }) {
  if (seat === null) return _("You are invited to play");
  if (status === "waiting" || turn === null) return _("Waiting for players");
  return legal.length ? _("Your turn") : _("{name} to play", { name: seatNames(seats)[turn] });
}

/** @param {import("../table/types.js").Table} table */
function tile(table) {
  const card = document.querySelector(`[data-game="${CSS.escape(table.game)}"]`);
  const others = seatNames(table.seats).filter(
    (_name, seat) => seat !== table.seat && table.seats[seat].kind !== "open",
  );
  const mine = table.legal.length > 0 || table.seat === null;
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
        h("span", { class: mine ? "badge accent" : "badge" }, state(table)),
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
  const refresh = refresher(async () => {
    /** @type {import("../table/types.js").Table[]} */
    const tables = (await me()) ? (await get("/api/tables")).tables : [];
    // A redraw would take the focus away, so there is none without news.
    const news = tables.map(({ id, version }) => `${id}:${version}`).join();
    if (news === drawn) return;
    [drawn, tiles] = [news, tables.map(tile)];
    draw();
  });
  onEvent(refresh);
  refresh();
}
