// The lobby: its lists, which refresh themselves, and its forms.

import { guarded, post } from "/static/js/api.js";
import { find, findAll, h, render } from "/static/js/dom.js";
import { ngettext } from "/static/js/i18n.js";
import { ensurePlayer } from "/static/js/player.js";
import "/community/static/social/friends.js";
import { fetchPart } from "/community/static/parts.js";
import { joinSearch } from "./quick-match.js";
import { follow, onEvent, refresher } from "/static/js/stream.js";
import { TermsForm, offerChallenges } from "/community/static/terms.js";

/** @param {boolean} reachable */
function showReachable(reachable) {
  find("#unreachable").hidden = reachable;
  find("#online").hidden = !reachable;
}

const refresh = refresher(async () => {
  if (document.hidden) return;
  const part = await fetchPart("lobby").catch((error) => {
    showReachable(false);
    throw error;
  });
  showReachable(true);
  const regions = findAll(":scope > [id]", part);
  for (const region of regions) render(find(`#${region.id}`), [...region.childNodes]);
}, 1000);

/** @param {HTMLElement} button */
async function join({ dataset: { join: table, seek, summary = "" } }) {
  if (seek) return joinSearch(JSON.parse(seek), summary);
  await ensurePlayer();
  await post(`/api/tables/${table}/join`);
  location.assign(`/t/${table}`);
}

const joinOnce = guarded(join);
find("main").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("[data-join], [data-seek]")) joinOnce(target);
});

new TermsForm(find("#new-table"), async ({ game, options, players, pace, rated }) => {
  const seats = ["me", ...Array(players - 1).fill("open")];
  const table = await post("/api/tables", { game, options, seats, pace, rated, public: true });
  location.assign(`/t/${table.id}`);
});

offerChallenges();
// The server compares the lobby with what it last was, so no `sync` is needed after a gap.
onEvent(({ type, online }) => {
  if (type !== "lobby") return;
  // Any event shows that the server is back, and the next retry may be a minute away.
  if (online === undefined || !find("#unreachable").hidden) return refresh();
  const count = ngettext("{n} player online", "{n} players online", online);
  render(find("#online"), h("span", { class: "online-dot" }), count);
});
document.addEventListener("visibilitychange", refresh);
document.addEventListener("tablee-stream-lost", refresh);
follow("lobby");
