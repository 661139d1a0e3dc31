// <tablee-score-to-beat deal="ID">: how a friend's finished game compares with the sender's.

import { get } from "/static/js/api.js";
import { h, render } from "/static/js/dom.js";
import { _, points } from "/static/js/i18n.js";

/** @param {number} own @param {{player: {name: string}, score: number}} sender */
function comparison(own, { player, score }) {
  const theirs = { name: player.name, score: points(score) };
  if (own > score) return _("You beat {name}’s {score}!", theirs);
  if (own < score) return _("Not this time: {name} scored {score}.", theirs);
  return _("A tie: {name} scored {score} too.", theirs);
}

class ScoreToBeat extends HTMLElement {
  async connectedCallback() {
    // The link may have stopped working, and the end screen does without it.
    const deal = await get(`/api/deals/${this.getAttribute("deal")}`).catch(() => null);
    const own = deal?.results[0];
    if (own?.status === "finished")
      render(
        this,
        h("p", { class: "notice" }, h("strong", {}, comparison(own.score, deal.sender))),
      );
  }
}

customElements.define("tablee-score-to-beat", ScoreToBeat);
