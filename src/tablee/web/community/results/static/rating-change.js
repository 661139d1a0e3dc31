// <tablee-rating-change table="ID">: what a rated game did to its players' ratings.

import { get } from "/static/js/api.js";
import { h, render } from "/static/js/dom.js";
import { _, signed } from "/static/js/i18n.js";
import "/community/static/parts.js";
import { onEvent, refresher } from "/static/js/stream.js";

/** @param {{player: {id: string, name: string}, before: number, after: number, provisional: boolean}} change */
function row({ player, before, after, provisional }) {
  return h(
    "li",
    {},
    h("a", { class: "grow ellipsis", href: `/players/${player.id}` }, h("bdi", {}, player.name)),
    provisional && h("small", { class: "muted" }, _("Provisional")),
    h("strong", {}, after, provisional && "?"),
    h("span", { class: after < before ? "bad" : "good" }, signed(after - before)),
  );
}

class RatingChangeElement extends HTMLElement {
  connectedCallback() {
    const id = this.getAttribute("table");
    const show = refresher(async () => {
      const { changes } = await get(`/api/tables/${id}/ratings`);
      if (changes.length)
        render(this, h("h3", {}, _("New ratings")), h("ul", {}, changes.map(row)));
    });
    // A duplicate game is rated only once its round is over.
    onEvent(({ type, table }) => (type === "sync" || (type === "table" && table === id)) && show());
    show();
  }
}

customElements.define("tablee-rating-change", RatingChangeElement);
