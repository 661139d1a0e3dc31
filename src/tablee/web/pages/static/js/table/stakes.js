// What follows from a game being rated, or part of a tournament.

/** @import { Table } from "./types.js" */

/** Hints, take-backs and lending. @param {Table} table */
export const allowsHelp = ({ rated, tournament }) => !rated && !tournament;

/** Whether it is too late for anyone's leaving to call the game off. @param {Table} table */
export const isUnderWay = ({ everyone_moved: moved, tournament }) => moved || Boolean(tournament);

/** Whether leaving now may lose the game. In a rated one, that starts with the deal. @param {Table} table */
export const wouldCount = (table) => isUnderWay(table) || table.rated;
