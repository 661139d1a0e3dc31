// The "Your games" list on the home page.

import { find, h, render } from "../dom.js";
import { card } from "../inbox/card.js";
import { onInbox } from "../inbox/entries.js";

const SHOWN_AT_FIRST = 4;

export function watchMyGames() {
  const [section, list, more] = ["#my-games", "#my-games ul", "#my-games > button"].map(
    (selector) => find(selector),
  );
  let limit = SHOWN_AT_FIRST;
  onInbox(({ entries, readAt }) => {
    const wantedFirst = entries.toSorted((a, b) => Number(!a.need) - Number(!b.need));
    const draw = () => {
      section.hidden = entries.length === 0;
      more.hidden = entries.length <= limit;
      render(
        list,
        wantedFirst.slice(0, limit).map((entry) => h("li", {}, card(entry, readAt))),
      );
    };
    more.onclick = () => {
      limit = Infinity;
      draw();
    };
    draw();
  });
}
