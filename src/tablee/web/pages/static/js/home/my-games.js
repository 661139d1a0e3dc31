import { fill, find, h } from "../dom.js";
import { card, wording } from "../inbox/card.js";
import { onInbox } from "../inbox/entries.js";

const SHOWN_AT_FIRST = 4;

export function watchMyGames() {
  const [section, list, more] = ["#my-games", "#my-games ul", "#my-games > button"].map(
    (selector) => find(selector),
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
  onInbox(({ entries, readAt }) => {
    if (drawn === wording(entries)) return;
    drawn = wording(entries);
    const wantedFirst = entries.toSorted((a, b) => Number(!a.need) - Number(!b.need));
    tiles = wantedFirst.map((entry) => h("li", {}, card(entry, readAt)));
    draw();
  });
}
