// A tournament's notices at a table: that the player sits out, or why the table was closed.

import { get, guarded, post } from "../../api.js";
import { find, h, render } from "../../dom.js";
import { _ } from "../../i18n.js";
import { onInbox } from "../../inbox/entries.js";
import { setNotice } from "../../stage/notices.js";

/** @import { Table } from "../types.js" */

let following = false;
let explained = false;

/** A line at the end of the game, whose dialog covers the notices. @param {string} id */
function lineInEnding(id) {
  const line = h("p", { id, class: "notice row spread", role: "status", hidden: true });
  find("#ending .onward").prepend(line);
  return line;
}

/** @param {string} tournament */
function offerReturn(tournament) {
  const line = lineInEnding("sitting-out");
  const label = _("I am back");
  const run = async () => {
    await post(`/api/tournaments/${tournament}/join`);
    location.assign(`/tournaments/${tournament}`);
  };
  const button = { class: "button small primary", onclick: guarded(run) };
  onInbox(({ missed = [] }) => {
    const text = _("You were away from your game, so you are sitting out.");
    render(line, h("span", {}, text), h("button", button, label));
    line.hidden = !missed.some(({ id }) => id === tournament);
    setNotice("sitting-out", !line.hidden && { text, actions: [{ label, primary: true, run }] });
  });
}

/** A moderator closes one table, and a cancellation closes them all. @param {string} tournament */
async function explainClosing(tournament) {
  const seen = await get(`/api/tournaments/${tournament}`).catch(() => null);
  if (!seen) return;
  const line = lineInEnding("why-closed");
  const cancelled = seen.status === "cancelled";
  render(
    line,
    cancelled ? _("The tournament was cancelled.") : _("Only this game was called off."),
  );
  line.hidden = false;
}

/** @param {Table} table */
export function showTournament(table) {
  const { tournament, seat, aborted } = table;
  if (!tournament) return;
  if (seat !== null && !following) {
    following = true;
    offerReturn(tournament);
  }
  if (aborted === "closed" && !explained) {
    explained = true;
    explainClosing(tournament);
  }
}
