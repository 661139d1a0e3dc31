// Telling a drag from a tap. One pointer is followed, and any other finger is ignored.

/** @typedef {{pointerId: number, clientX: number, clientY: number}} Pointer */

const THRESHOLD = 8;

export class Drag {
  started = false;

  /** @param {Pointer} down */
  constructor(down) {
    this.down = down;
  }

  /** @param {Pointer} pointer */
  follows(pointer) {
    return pointer.pointerId === this.down.pointerId;
  }

  /** How far the item has come; null for another pointer, and while it may be a tap. @param {Pointer} pointer */
  moved(pointer) {
    if (!this.follows(pointer)) return null;
    const [x, y] = [pointer.clientX - this.down.clientX, pointer.clientY - this.down.clientY];
    this.started ||= Math.hypot(x, y) >= THRESHOLD;
    return this.started ? { x, y } : null;
  }
}
