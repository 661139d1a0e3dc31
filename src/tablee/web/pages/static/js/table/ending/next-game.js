// The link to the player's next table that awaits a move.

import { find } from "../../dom.js";
import { onInbox, tableHere } from "../../inbox/entries.js";

onInbox(({ entries }) => {
  const next = entries.find(({ id, need }) => id !== tableHere && need === "turn");
  const link = find("#next-game", HTMLAnchorElement);
  link.hidden = !next;
  link.href = `/t/${next?.id}`;
});
