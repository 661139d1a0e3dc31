// What follows from a game being rated, or part of a tournament.

/** @import { Table } from "./types.js" */

/** Hints, take-backs and lending. @param {Table} table */
export const allowsHelp = ({ rated, tournament }) => !rated && !tournament;

/** Whether leaving now would lose the game, rather than call it off. @param {Table} table */
export const wouldCount = ({ everyone_moved: moved, tournament }) => moved || Boolean(tournament);
