// Dragging and keyboard movement for boards.

import { findAll } from "../dom.js";
import { Drag } from "./drag.js";

const CONTROLS = "button:enabled:not([tabindex='-1'], [aria-disabled='true']), [tabindex='0']";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Dragging
 * @property {(item: HTMLElement) => void} start It may redraw: a copy follows the pointer.
 * @property {(target: HTMLElement | null, from: DOMRect) => void} drop
 */

/**
 * Let a `data-drag` item be dragged to a `data-drop` target; a tap stays a click. The copy under
 * the pointer has the class `dragged`, and the target beneath it `drag-over`.
 * @param {HTMLElement} root @param {Dragging} drag
 */
export function draggable(root, drag) {
  root.addEventListener("pointerdown", (down) => {
    const item = down.target instanceof Element && down.target.closest("[data-drag]");
    if (item instanceof HTMLElement && down.isPrimary && !down.button)
      follow(root, item, down, drag);
  });
}

/** @param {HTMLElement} root @param {HTMLElement} item @param {PointerEvent} down @param {Dragging} drag */
function follow(root, item, down, drag) {
  const done = new AbortController();
  const gesture = new Drag(down);
  /** @type {HTMLElement | undefined} */
  let copy;
  /** @type {HTMLElement | null} */
  let target = null;

  /** @param {PointerEvent} event */
  const move = (event) => {
    const offset = gesture.moved(event);
    if (!offset) return;
    if (!copy) {
      // The capture keeps the pointer through a redraw, and takes the click that ends a drag.
      root.setPointerCapture(down.pointerId);
      copy = floatingCopy(root, item);
      drag.start(item);
    }
    if (!copy.isConnected) root.append(copy);
    copy.style.setProperty("translate", `${offset.x}px ${offset.y}px`);
    target?.classList.remove("drag-over");
    target =
      document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-drop]") ?? null;
    target?.classList.add("drag-over");
  };

  /** @param {PointerEvent} event */
  const end = (event) => {
    if (!gesture.follows(event)) return;
    done.abort();
    if (!copy) return;
    const from = copy.getBoundingClientRect();
    copy.remove();
    target?.classList.remove("drag-over");
    drag.drop(event.type === "pointerup" ? target : null, from);
  };

  addEventListener("pointermove", move, done);
  addEventListener("pointerup", end, done);
  addEventListener("pointercancel", end, done);
}

/** @param {HTMLElement} root @param {HTMLElement} item */
function floatingCopy(root, item) {
  const copy = /** @type {HTMLElement} */ (item.cloneNode(true));
  const [from, frame] = [item.getBoundingClientRect(), root.getBoundingClientRect()];
  const place = {
    left: from.x - frame.x,
    top: from.y - frame.y,
    width: from.width,
    height: from.height,
  };
  for (const [name, size] of Object.entries(place)) copy.style.setProperty(name, `${size}px`);
  copy.classList.add("dragged");
  copy.inert = true;
  for (const part of [copy, ...findAll("[data-key]", copy)]) delete part.dataset.key;
  delete copy.dataset.choose;
  return copy;
}

/** Arrow keys move the focus to the nearest control that way. @param {HTMLElement} root */
export function arrowKeys(root) {
  root.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || !(event.target instanceof Element)) return;
    const [x, y] = centre(event.target);
    const ahead = onTheBoard(CONTROLS, root).flatMap((control) => {
      const [toX, toY] = centre(control);
      const along = (toX - x) * direction[0] + (toY - y) * direction[1];
      const across = Math.abs((toX - x) * direction[1] + (toY - y) * direction[0]);
      return along > 4 && control.offsetWidth ? [{ control, distance: along + 3 * across }] : [];
    });
    if (!ahead.length) return;
    event.preventDefault();
    ahead.sort((a, b) => a.distance - b.distance)[0].control.focus();
  });
}

/**
 * Wherever the focus is, a key presses the control that has it in `aria-keyshortcuts`.
 * @param {HTMLElement} root @param {() => void} escape
 */
export function shortcuts(root, escape) {
  addEventListener("keydown", (event) => {
    const { target, key, code } = event;
    // A held key would run through a whole move.
    if (event.repeat && key === "Enter" && root.contains(document.activeElement))
      return event.preventDefault();
    const busy =
      target instanceof Element && target.closest("input, textarea, select, dialog, #panel.open");
    if (busy || !root.offsetWidth || event.repeat) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return escape();
    // By position, because a French keyboard types its digits with Shift.
    const digit = key.length === 1 && /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
    const control = findAll("[aria-keyshortcuts]", root).find(
      (each) => each.getAttribute("aria-keyshortcuts") === (digit || key.toUpperCase()),
    );
    if (!control) return;
    event.preventDefault();
    control.focus();
    control.click();
  });
}

/**
 * Name plates belong to the page and not the board, so only Tab reaches them.
 * @param {string} controls @param {HTMLElement} root
 */
function onTheBoard(controls, root) {
  return findAll(controls, root).filter((control) => !control.closest("tablee-seat"));
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Redraw without dropping the focus: it returns to the control with the same `data-key`, or else
 * to the first control, or else waits on `root` for the next redraw.
 * @param {HTMLElement} root @param {() => void} redraw @param {string} [controls] a selector
 */
export function keepingFocus(root, redraw, controls = CONTROLS) {
  const focused = document.activeElement;
  redraw();
  if (!(focused instanceof HTMLElement) || (focused.isConnected && focused !== root)) return;
  if (document.activeElement !== document.body && document.activeElement !== root) return;
  const found = onTheBoard(controls, root);
  const twin = found.find(({ dataset }) => dataset.key && dataset.key === focused.dataset.key);
  root.tabIndex = -1;
  (twin ?? found[0] ?? root).focus({ preventScroll: true });
}
