// After a game against bots, the level that suits the player.

import { get, guarded, post } from "../../api.js";
import { find, render } from "../../dom.js";
import { _ } from "../../i18n.js";
import { botName } from "../../names.js";

/** @param {import("../types.js").Table} table */
export async function suggestLevel({ id, game, options, pace, seat, seats }) {
  const bots = seats.filter(({ kind }) => kind === "bot");
  if (seat === null || bots.length !== seats.length - 1) return;
  // The suggestion is optional, so a failure is ignored.
  const level = (await get(`/parts/level/${id}`).catch(() => null))?.level;
  if (!level) return;
  const button = find("#next-level");
  render(button, _("Play the level that suits you: {bot}", { bot: botName(level) }));
  button.onclick = guarded(async () => {
    const wish = { game, options, pace, seats: ["me", ...bots.map(() => `bot:${level}`)] };
    location.assign(`/t/${(await post("/api/tables", wish)).id}`);
  });
  button.hidden = false;
}
