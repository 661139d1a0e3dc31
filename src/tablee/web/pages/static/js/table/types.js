// The table as the server sends it. Types only: no page loads this file.

/**
 * @typedef {object} Seat
 * @property {"human" | "bot" | "open"} kind
 * @property {string | null} player
 * @property {string | null} name
 * @property {boolean} account
 * @property {boolean} program
 * @property {string | null} level
 * @property {boolean} connected
 * @property {boolean} lent
 * @property {"resign" | "time" | null} left
 * @property {number} hints
 * @property {"claim" | "ban" | "deletion" | null} cause
 * @property {"banned" | "deleted" | null} gone
 * @property {number} number
 * @property {string | null} nickname
 */

/**
 * @typedef {object} Incident
 * @property {"resign" | "time" | "claim" | "ban" | "deletion" | "lend" | "reclaim" | "takeback"} kind
 * @property {number} ply
 * @property {number} seat
 * @property {number | null} by
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} url
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {"waiting" | "playing" | "over" | "aborted"} status
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {number} ply
 * @property {number} version
 * @property {import("../board.js").View} view Null until play starts.
 * @property {string[]} legal
 * @property {number[] | null} scores
 * @property {number[] | null} winners
 * @property {Seat[]} seats
 * @property {string | null} host
 * @property {boolean} rated
 * @property {boolean} public
 * @property {boolean} practice
 * @property {boolean} hotseat
 * @property {{bank?: number, increment?: number, days?: number} | null} pace
 * @property {{remaining: number[], running: number | null} | null} clock
 * @property {{seat: number, ply: number, agreed: number[]} | null} takeback
 * @property {boolean} can_take_back
 * @property {string | null} rematch
 * @property {number[]} tally
 * @property {string | null} aborted
 * @property {boolean} local_only
 * @property {boolean} uploaded
 * @property {number} rules_version
 * @property {number[] | null} places
 * @property {{reason: string, text: string} | null} ending
 * @property {Incident[]} incidents
 * @property {boolean} everyone_moved
 * @property {number | null} time_left
 * @property {{away: number[], claim_in: number | null} | null} absence
 */

export {};
