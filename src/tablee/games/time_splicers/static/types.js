// The data that view.py and previews.py send, and what the board is drawn from. Types only.

/** @typedef {import("./server.js").TimeSplicersView} View */
/** @typedef {import("./server.js").GameEvent} GameEvent */
/** @typedef {import("./server.js").Preview} Preview */
/** @typedef {import("./server.js").Tracker} Tracker */
/** @typedef {{moves: Record<string, Preview | undefined>, tracker: Tracker}} Previews */
/** @typedef {import("/static/js/board.js").Scene<View, Previews>} Scene */

/**
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {View} view The scene's, or one with a move's gesture laid over it.
 * @property {import("/static/js/kit/step-board.js").Draft} draft
 * @property {string | null} shown The move whose outcome is previewed.
 * @property {GameEvent[]} marked What that move would set off, or what is being set off.
 * @property {string | null} note Why the last tap did nothing.
 * @property {boolean} nudge Whether to remind the player to end the turn.
 * @property {() => void} recap
 */

export {};
