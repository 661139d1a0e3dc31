// Draws a traveller again until it is whole: its round must end, and the expert finish its game.

import { find, render } from "/static/js/dom.js";
import { fetchPart } from "/community/static/parts.js";

const POLL = 3000;

const sheet = find("#traveller");
const query = new URLSearchParams(location.search);
query.set("round", sheet.dataset.round ?? "");

async function refresh() {
  const path = `tournaments/${sheet.dataset.tournament}/traveller?${query}`;
  const part = document.hidden ? null : await fetchPart(path).catch(() => null);
  const fresh = part && find("#traveller", HTMLElement, part);
  if (fresh) render(sheet, [...fresh.childNodes]);
  if (!fresh || fresh.hasAttribute("data-awaits")) setTimeout(refresh, POLL);
}

if (sheet.hasAttribute("data-awaits")) setTimeout(refresh, POLL);
