// The side panel's tabs. On a small screen the panel is a drawer.

import { find, findAll } from "../dom.js";

const panel = find("#panel");
const opener = find("#open-panel");
const tabs = () => findAll("[role=tab]:not([hidden])", panel);

/** @param {boolean} open */
export function setDrawer(open) {
  const hadFocus = panel.contains(document.activeElement);
  panel.classList.toggle("open", open);
  opener.ariaExpanded = String(open);
  if (!opener.offsetWidth) return;
  if (open) find("[role=tab][aria-selected=true]").focus();
  else if (hadFocus) opener.focus();
  markRead();
}

/** @param {string} name */
export function selectTab(name) {
  for (const tab of tabs()) {
    const chosen = tab.dataset.tab === name;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
    find(`#pane-${tab.dataset.tab}`).hidden = !chosen;
  }
  markRead();
}

function markRead() {
  const inSight = !opener.offsetWidth || panel.classList.contains("open");
  if (inSight) find("[role=tab][aria-selected=true]").classList.remove("unread");
  opener.classList.toggle("unread", panel.querySelector("[role=tab].unread") !== null);
}

for (const tab of findAll("[role=tab]", panel)) {
  tab.addEventListener("click", () => selectTab(tab.dataset.tab ?? ""));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs().at((tabs().indexOf(tab) + step) % tabs().length);
    if (!next) return;
    next.click();
    next.focus();
  });
  find(`#pane-${tab.dataset.tab}`).addEventListener("unread", () => {
    tab.classList.add("unread");
    markRead();
  });
}

opener.addEventListener("click", () => {
  const opening = !panel.classList.contains("open");
  const unread = tabs().find((tab) => tab.matches(".unread"));
  if (opening && unread) selectTab(unread.dataset.tab ?? "");
  setDrawer(opening);
});
for (const closer of findAll("#close-panel, #scrim"))
  closer.addEventListener("click", () => setDrawer(false));
panel.addEventListener("keydown", ({ key }) => key === "Escape" && setDrawer(false));
