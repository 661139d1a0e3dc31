// Flash messages: a message that the next page in this tab shows.

import { toast } from "../dom.js";

const KEY = "tablee.flash";

/** Call it just before leaving or reloading the page. @param {string} text */
export function flash(text) {
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    toast(text);
  }
}

export function showFlash() {
  try {
    const text = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (text) toast(text);
  } catch {
    // Storage is blocked, so `flash` has already shown the message.
  }
}
