// After a game against bots, the level that suits the player.

import { get, guarded, post } from "../api.js";
import { find, render } from "../dom.js";
import { _ } from "../i18n.js";
import { botName } from "../names.js";

/** @param {import("./types.js").Table} table */
export async function suggestLevel({ id, game, options, pace, seat, seats }) {
  const bots = seats.filter(({ kind }) => kind === "bot");
  if (seat === null || bots.length !== seats.length - 1) return;
  // The end screen is whole without it.
  const level = (await get(`/parts/level/${id}`).catch(() => null))?.level;
  if (!level) return;
  const [button, bot] = [find("#next-level"), botName(level)];
  const isSame = level === bots[0].level;
  render(
    button,
    isSame ? _("Suggested: {bot} again", { bot }) : _("Suggested next: {bot}", { bot }),
  );
  button.onclick = guarded(async () => {
    const wish = { game, options, pace, seats: ["me", ...bots.map(() => `bot:${level}`)] };
    location.assign(`/t/${(await post("/api/tables", wish)).id}`);
  });
  button.hidden = false;
}
