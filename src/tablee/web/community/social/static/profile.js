// A player's profile page.

import { guarded } from "/static/js/api.js";
import { findAll } from "/static/js/dom.js";
import { openPlayerMenu } from "/static/js/player-menu.js";
import "./friends.js";
import { offerChallenges } from "/community/static/terms.js";

offerChallenges();
for (const button of findAll("#keep-away")) {
  const open = () => openPlayerMenu(button.dataset.player ?? "", null, () => location.reload());
  button.addEventListener("click", guarded(open));
}
