// The double-tap guard: a control that appears under a finger that has just tapped ignores input
// for a moment. The tapped control, and those beside it, answer at once.

export const IGNORE_FOR = 750;
const CONTROLS = "button, a, [data-choose]";

/** @template C */
export class LastTap {
  /** @type {Set<C>} */
  #known;

  /** @param {C | null} control what was tapped @param {number} time */
  constructor(control, time) {
    this.#known = new Set(control ? [control] : []);
    this.time = time;
  }

  /**
   * For how many milliseconds the control under the finger should ignore input.
   * @param {C | null} control @param {number} now
   */
  timeToIgnore(control, now) {
    if (!control || this.#known.has(control)) return 0;
    this.#known.add(control);
    return Math.max(0, this.time + IGNORE_FOR - now);
  }
}

/** @param {string} regions a selector for the parts of the page that are guarded */
export function guardTaps(regions) {
  /** @param {EventTarget | null} target */
  const controlAt = (target) =>
    target instanceof Element && target.closest(regions) ? target.closest(CONTROLS) : null;
  let stop = () => {};

  /** @param {MouseEvent} event */
  const tapped = ({ target, detail, clientX, clientY }) => {
    if (!detail || !controlAt(target)) return;
    const tap = new LastTap(controlAt(target), performance.now());
    const observer = new MutationObserver(() => {
      const control = controlAt(document.elementFromPoint(clientX, clientY));
      const duration = tap.timeToIgnore(control, performance.now());
      // This uses an animation, because a redraw would remove an attribute.
      if (duration) control?.animate({ pointerEvents: ["none", "none"] }, duration);
    });
    stop();
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    stop = () => observer.disconnect();
    setTimeout(stop, IGNORE_FOR);
  };
  addEventListener("click", tapped, { capture: true });
}
