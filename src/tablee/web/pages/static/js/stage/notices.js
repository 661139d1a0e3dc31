// Messages that stay for as long as they are true. On a wide screen they lie beside the board. On a
// phone they take the place of its prompt, `[data-notices]`, so that nothing is moved or covered.

import { guarded } from "../api.js";
import { find, h, render } from "../dom.js";
import { _, duration } from "../i18n.js";

/**
 * An action with `from` counts down to that moment of `performance.now()`, and works only then.
 * @typedef {{label: string, run: () => unknown, primary?: boolean, from?: number}} Action
 */
/**
 * `more` names what unfolds it. Its `marks` are on the board while its text is in sight.
 * @typedef {{text: string, title?: string, actions?: Action[], more?: string,
 *   marks?: import("../server.js").ShownMark[]}} Notice
 */

const box = find("#notices");
const main = find(".stage-main");
/** The smallest phones, and those on their side, have room for a title of a few words. */
export const tightScreen = matchMedia("(height < 30rem), (width < 22rem)");
const narrow = matchMedia("(width < 58rem)");
/** @type {Map<string, Notice>} */
const notices = new Map();
const act = guarded(async (/** @type {Action} */ action) => action.run());
let unfolded = false;
/** Whether a notice has come since the player last touched the board. */
let unseen = false;
/** Whether the marks on the board are a notice's. */
let marked = false;
let countdownTimer = 0;

/**
 * Show, replace or (given nothing) remove the notice of this name.
 * @param {string} name @param {Notice | null | false} [notice]
 */
export function setNotice(name, notice) {
  if (!notice && !notices.has(name)) return;
  if (!notice || !notices.has(name)) unfolded = false;
  if (notice && !notices.has(name)) unseen = true;
  if (notice) notices.set(name, notice);
  else notices.delete(name);
  draw();
}

function draw() {
  const toggle = () => {
    unfolded = !unfolded;
    draw();
  };
  const more = { class: "button small more", "aria-expanded": unfolded, onclick: toggle };
  const newestFirst = [...notices].reverse();
  render(
    box,
    h(
      "div",
      { class: "notice-list" },
      newestFirst.map(([name, notice]) => element(name, notice)),
    ),
    h("button", more, unfolded ? _("Less") : (newestFirst[0]?.[1].more ?? _("More"))),
  );
  place();
  clearTimeout(countdownTimer);
  if (box.querySelector(":disabled")) countdownTimer = setTimeout(draw, 250);
}

/** @param {string} name @param {Notice} notice */
function element(name, { title, text, actions = [] }) {
  const buttons = actions.map((action) => {
    const left = (action.from ?? 0) - performance.now();
    const attributes = {
      class: action.primary ? "button small primary" : "button small",
      "data-key": action.label,
      disabled: left > 0,
      onclick: () => act(action),
    };
    return h(
      "button",
      attributes,
      action.label,
      left > 0 && h("span", { role: "timer" }, duration(left)),
    );
  });
  return h(
    "div",
    { class: "stage-notice", "data-notice": name, "data-key": name },
    h("p", {}, title && h("strong", {}, title), " ", text && h("span", {}, text)),
    buttons.length > 0 && h("div", { class: "row" }, buttons),
  );
}

/**
 * Lay the notices over the prompt. What does not fit goes behind "More". While the board needs its
 * prompt, only new notices show, just above it.
 */
function place() {
  // A half-made move needs the prompt, which an unfolded notice has taken the room of.
  if (unfolded && find("#board").querySelector("[data-notices=busy]")) {
    unfolded = unseen = false;
    return draw();
  }
  const hasOwnRow = unfolded && narrow.matches && notices.size > 0;
  main.toggleAttribute("data-notices-unfolded", hasOwnRow);
  box.dataset.form = hasOwnRow ? "unfolded" : "whole";
  overlay(narrow.matches && !hasOwnRow);
  const isRead = !box.hidden && box.dataset.form !== "brief";
  const latest = [...notices.values()].at(-1)?.marks;
  const marks = isRead && latest?.length ? latest : null;
  // Most games never show a mark, so a table does not load that code until one does.
  if (marks || marked) import("./marks.js").then(({ showMarks }) => showMarks(marks || []));
  marked = Boolean(marks);
}

/** @param {boolean} wanted */
function overlay(wanted) {
  const slot = find("#board").querySelector("[data-notices]");
  const area = wanted ? slot?.getBoundingClientRect() : undefined;
  const busy = slot?.getAttribute("data-notices") === "busy";
  box.hidden = !notices.size || Boolean(area?.width && busy && !unseen);
  if (area?.width && !box.hidden) main.dataset.noticesAt = busy ? "above" : "prompt";
  else delete main.dataset.noticesAt;
  if (!area?.width || box.hidden) return;
  const frame = main.getBoundingClientRect();
  const { width, height } = area;
  const sides = { left: area.left - frame.left, bottom: frame.bottom - area.bottom, width, height };
  for (const [name, size] of Object.entries(sides)) box.style.setProperty(`--${name}`, `${size}px`);
  const list = find(".notice-list", undefined, box);
  const overflows = list.scrollHeight > list.clientHeight || list.scrollWidth > list.clientWidth;
  if (overflows || notices.size > 1) box.dataset.form = "brief";
}

for (const type of ["pointerdown", "keydown"])
  find("#board").addEventListener(type, () => (unseen = false));
addEventListener("drawn", place);
addEventListener("resize", place);
new ResizeObserver(() => requestAnimationFrame(place)).observe(find("#board"));
