// Buttons with `data-send-deal="TABLE"`: they lead to the link by which a friend plays that deal.

import { guarded, post } from "/static/js/api.js";
import { findAll } from "/static/js/dom.js";

for (const button of findAll("[data-send-deal]"))
  button.addEventListener(
    "click",
    guarded(async () => {
      const { id } = await post("/api/deals", { table: button.dataset.sendDeal });
      location.assign(`/deals/${id}`);
    }),
  );
