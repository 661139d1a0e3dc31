// The notice of what happens at a table while the game's bots are being compiled.

import { _ } from "../../i18n.js";
import { setNotice } from "../../stage/notices.js";

/** @import { Table } from "../types.js" */

const INTERVAL = 3000;

let told = false;

/** @param {Table} table */
export function showWarming({ game, status, seats, origin }) {
  const matters = status === "playing" && seats.some(({ level }) => level && level !== "random");
  if (!matters) return setNotice("warming");
  if (told) return;
  told = true;
  setNotice("warming", {
    text:
      origin === "daily"
        ? _("The expert is warming up, and will answer as soon as it is ready.")
        : _("The bots are warming up. A simpler one may play meanwhile."),
    actions: [{ label: _("OK"), run: () => setNotice("warming") }],
  });
  const timer = setInterval(async () => {
    const answer = await fetch(`/parts/warming/${game}`).catch(() => null);
    if (!answer?.ok || (await answer.json())) return;
    clearInterval(timer);
    setNotice("warming");
  }, INTERVAL);
}
