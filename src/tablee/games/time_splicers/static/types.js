// The data that view.py and previews.py send.

/** @typedef {{colour: string, cards: string[], freezes: number[]}} Timeline */

/**
 * @typedef {object} GameEvent
 * @property {number} ply
 * @property {"fixed-point" | "lifted" | "empty" | "complete" | "partial" | "reveal" | "reshuffle" | "overflow"} kind
 * @property {string[]} [cards]
 * @property {number[]} [seats]
 * @property {string} [to]
 * @property {number} [crystals]
 * @property {number} [tokens]
 */

/**
 * @typedef {object} OwnFields
 * @property {string[]} hand
 * @property {number[]} hand_sizes
 * @property {Timeline[]} timelines
 * @property {string[]} meeples
 * @property {number[]} tokens
 * @property {Record<"empty" | "partial" | "complete" | "overflow", number>[]} earnings
 * @property {string[]} discards
 * @property {number} deck_size
 * @property {boolean} acted
 * @property {GameEvent[]} events
 */

/** @typedef {import("/static/js/board.js").View & OwnFields} View */
/** @typedef {{events: GameEvent[], crystals: number, tokens: number, draws: number, wins: boolean}} Preview */
/** @typedef {{unseen: string[], held: string[], collapsing: Record<string, number>, turns_left: number}} Tracker */
/** @typedef {{moves: Record<string, Preview | undefined>, tracker: Tracker}} Previews */
/** @typedef {import("/static/js/board.js").Scene<View, Previews>} Scene */

export {};
