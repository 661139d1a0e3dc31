// The one way to alert a player: by a sound, the tab's title and a notification.

import { recall, remember } from "../preferences.js";
import { sound } from "./sounds.js";

/** Every open tab hears the same news, within this many milliseconds of each other. */
const ECHO = 2000;
const TAB = Math.random();
/** The prefix that is added to the page's title, which may itself change. */
let prefix = "";
/** The prefixes from this page's table and from the inbox. The table's takes priority. */
const titles = { here: "", elsewhere: "" };

/** Loaded only by those who want notifications, or once did. */
export const notifications = () => import("./notifications.js");

/** @param {keyof typeof titles} source @param {string} text empty when nothing is wanted */
export function showInTitle(source, text) {
  titles[source] = text;
  const first = titles.here || titles.elsewhere;
  const plainTitle = document.title.slice(prefix.length);
  prefix = first ? `● ${first} · ` : "";
  document.title = prefix + plainTitle;
}

/**
 * Say, once, that a table has begun to need the player.
 * @param {string} table its id or, for one with real cards, the path of its page
 * @param {string} text
 * @param {number} [version] greater for later news; by default the table's own
 */
export function ring(table, text, version) {
  const last = recall("rung", { table: "", tab: 0, at: 0 });
  const echo = last.table === table && last.tab !== TAB && Date.now() - last.at < ECHO;
  if (!echo && sound("turn")) remember("rung", { table, tab: TAB, at: Date.now() });
  if (recall("notify", false)) notifications().then(({ notify }) => notify(text, table, version));
}
