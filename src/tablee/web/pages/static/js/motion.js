// Animations for boards. Each does nothing when the player has asked for reduced motion.

import { findAll } from "./dom.js";

/** @typedef {Element | DOMRect} Place */

const TIMING = { duration: 380, easing: "cubic-bezier(.3, .7, .2, 1)" };

export function motionAllowed() {
  const asked = document.documentElement.dataset.motion === "reduce";
  return !asked && !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Resolves when the animation ends, or is cut short.
 * @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} [timing]
 */
export async function animate(element, frames, timing = {}) {
  if (!motionAllowed()) return;
  const animation = element.animate(frames, { ...TIMING, fill: "backwards", ...timing });
  await animation.finished.catch(() => {});
}

/** @param {Place} place */
const box = (place) => (place instanceof Element ? place.getBoundingClientRect() : place);

/** The keyframe that makes what lies at `here` appear at `there`. @param {DOMRect} here @param {DOMRect} there */
function displaced(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  const scale = Math.min(there.width / here.width, there.height / here.height, 1.6) || 1;
  return { translate: `${x}px ${y}px`, scale, zIndex: 50 };
}

/**
 * Bring an element, already in its new place, from somewhere else.
 * @param {Element} element @param {Place} from @param {KeyframeAnimationOptions} [timing]
 */
export function fly(element, from, timing) {
  return animate(element, [displaced(box(element), box(from)), { zIndex: 50 }], timing);
}

/**
 * Send an element away, fading. Remove it once this resolves.
 * @param {Element} element @param {Place} to @param {KeyframeAnimationOptions} [timing]
 */
export function flyAway(element, to, timing) {
  const end = { ...displaced(box(element), box(to)), opacity: 0 };
  return animate(element, [{ zIndex: 50 }, end], { fill: "forwards", ...timing });
}

/** Where each element with a `data-key` lies, noted before a redraw. @param {ParentNode} root */
export function positions(root) {
  return new Map(findAll("[data-key]", root).map((item) => [item.dataset.key, box(item)]));
}

/**
 * After a redraw, slide each keyed element from where it lay. `origin` places the new ones.
 * @param {ParentNode} root @param {ReturnType<typeof positions>} before
 * @param {(element: HTMLElement) => Place | null | undefined} [origin]
 */
export function glide(root, before, origin = () => null) {
  const moves = findAll("[data-key]", root).flatMap((item) => {
    const from = before.get(item.dataset.key) ?? origin(item);
    if (!from) return [];
    const [was, now] = [box(from), box(item)];
    return Math.hypot(was.x - now.x, was.y - now.y) > 1 ? [{ item, was }] : [];
  });
  return Promise.all(moves.map(({ item, was }) => fly(item, was)));
}
