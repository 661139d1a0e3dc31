// The buttons that follow someone, and the list of friends if the page has it.

import { api } from "/static/js/api.js";
import { findAll, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { ensurePlayer } from "/static/js/player.js";
import { follow, onEvent, refresher } from "/static/js/stream.js";
import { onClick } from "/community/static/forms.js";
import { fetchPart } from "/community/static/parts.js";

const [list] = findAll("#friends");

async function read() {
  if (!list || document.hidden) return;
  const [fresh] = findAll("#friends", await fetchPart(list.dataset.part ?? ""));
  render(list, [...fresh.childNodes]);
}

onClick("[data-follow]", async (button) => {
  await ensurePlayer();
  const wanted = !button.hasAttribute("data-followed");
  await api(wanted ? "PUT" : "DELETE", `/api/friends/${button.dataset.follow}`);
  button.toggleAttribute("data-followed", wanted);
  button.firstChild?.replaceWith(wanted ? _("Unfollow") : _("Follow"));
  await read();
});

if (list) {
  const refresh = refresher(read, 3000);
  onEvent(({ type }) => type === "friends" && refresh());
  document.addEventListener("visibilitychange", refresh);
  follow("friends");
}
