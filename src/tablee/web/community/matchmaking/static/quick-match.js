// <tablee-quick-match>: one click on a pace, and a wait that ends at a table.

import { confirmed } from "/static/js/dialogs.js";
import { find, h, render } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { ensurePlayer } from "/static/js/player.js";
import { fetchPart } from "/community/static/parts.js";
import { Search } from "./search.js";
import { TermsForm } from "/community/static/terms.js";

/** @typedef {import("./search.js").Wish} Wish */

/** Look for a game, and go to it. @param {Wish} wish @param {string} summary the same in words */
export async function findGame(wish, summary) {
  if (!wish.rated || wish.pace) return joinSearch(wish, summary);
  const why = _("A rated game needs a clock, so this search is unrated.");
  if (await confirmed(_("Look for an unrated game?"), why, _("Play unrated"), "primary"))
    await searchUnrated(wish, summary, "");
}

/** Look for just what someone else is looking for. @param {Wish} wish @param {string} summary */
export async function joinSearch(wish, summary) {
  const guest = (await ensurePlayer()).kind === "guest";
  if (!wish.rated || !guest) return search({ wish, summary, guest });
  return searchUnrated(
    wish,
    summary,
    _("A rated game needs an account, so this search is unrated."),
  );
}

/** @param {Wish} wish @param {string} summary @param {string} note why */
async function searchUnrated(wish, summary, note) {
  const facts = summary.split(" · ").filter((fact) => fact !== _("Rated"));
  const guest = (await ensurePlayer()).kind === "guest";
  return search({ wish: { ...wish, rated: false }, summary: facts.join(" · "), guest, note });
}

/** @param {import("./search.js").Request} request */
async function search(request) {
  const table = await new Search(request).run();
  if (table) location.assign(`/t/${table}`);
}

class QuickMatchElement extends HTMLElement {
  async connectedCallback() {
    if (!this.querySelector("form")) {
      const part = await fetchPart("quick-match").catch(() => null);
      this.hidden = !part;
      if (!part) return;
      render(this, [...part.children]);
    }
    const terms = new TermsForm(this, findGame);
    const unfold = find(".unfold", HTMLElement, this);
    const showChoices = () => {
      const [game, ...rest] = terms.words;
      render(find("span", HTMLElement, unfold), game, " ", h("small", {}, rest.join(" · ")));
    };
    showChoices();
    this.addEventListener("change", showChoices);
    unfold.addEventListener("click", () => {
      unfold.setAttribute("aria-expanded", String(unfold.getAttribute("aria-expanded") !== "true"));
    });
  }
}

customElements.define("tablee-quick-match", QuickMatchElement);
