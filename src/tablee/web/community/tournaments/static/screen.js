// The projector's view: nobody touches it, so it stays awake and scrolls by itself.

import { find, findAll } from "/static/js/dom.js";
import { live, query } from "./live.js";

const TIME_TO_READ = 8000;
/** The lists shrink to fit, but no further than a room can read. Then they scroll. */
const ZOOMS = [1, 0.92, 0.85, 0.78, 0.72];

query.set("screen", "true");

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());

// Browsers allow it only over HTTPS or on this computer, and drop it when the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

function fit() {
  for (const zoom of ZOOMS) {
    document.body.style.setProperty("--zoom", String(zoom));
    if (findAll(".scrolls").every((panel) => panel.scrollHeight <= panel.clientHeight + 1)) return;
  }
}

new MutationObserver(fit).observe(live, { childList: true, subtree: true });
addEventListener("resize", fit);
addEventListener("load", fit);

setInterval(() => {
  for (const panel of findAll(".scrolls")) {
    const { scrollTop, clientHeight, scrollHeight } = panel;
    const atTheEnd = scrollTop + clientHeight >= scrollHeight - 1;
    panel.scrollTo({ top: atTheEnd ? 0 : scrollTop + 0.8 * clientHeight, behavior: "smooth" });
  }
}, TIME_TO_READ);
