// The table as the server sends it. Types only: no page loads this file.

/** @typedef {import("../server.js").ShownSeat} Seat */
/** @typedef {import("../server.js").Incident} Incident */
/** Its `view` is null until play starts. */
/** @typedef {Omit<import("../server.js").ShownTable, "view"> & {view: import("../server.js").View}} Table */

export {};
