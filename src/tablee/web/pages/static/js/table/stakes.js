// The restrictions of rated games and tournament games.

/** @import { Table } from "./types.js" */

/** Whether hints, take-backs and lending a seat to a bot are allowed. @param {Table} table */
export const allowsHelp = ({ rated, tournament }) => !rated && !tournament;

/** Whether it is too late for anyone's leaving to call the game off. @param {Table} table */
export const isUnderWay = ({ everyone_moved: moved, tournament }) => moved || Boolean(tournament);

/** Whether leaving now may lose the game. In a rated one, that starts with the deal. @param {Table} table */
export const wouldCount = (table) => isUnderWay(table) || table.rated;
