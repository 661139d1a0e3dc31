// The restrictions of rated games and contests.

/** @import { Table } from "./types.js" */

/** Whether the result is ranked against other tables'. @param {Table} table */
export const isContest = ({ origin }) => ["tournament", "daily", "sent"].includes(origin);

/** Whether hints, take-backs and lending a seat to a bot are allowed. @param {Table} table */
export const allowsHelp = (table) => !table.rated && !isContest(table);

/** Whether it is too late for anyone's leaving to call the game off. @param {Table} table */
export const isUnderWay = (table) => table.everyone_moved || isContest(table);

/** Whether leaving now may lose the game. In a rated one, that starts with the deal. @param {Table} table */
export const wouldCount = (table) => isUnderWay(table) || table.rated;
