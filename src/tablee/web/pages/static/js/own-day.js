// The puzzle of the day changes at the player's own midnight, which only the browser knows.

const kept = () => document.cookie.match(/\butc-offset=(-?\d+)/)?.[1] ?? "0";
const served = kept();
document.cookie = `utc-offset=${-new Date().getTimezoneOffset()}; path=/; max-age=604800; samesite=lax`;
// This page may have been made for another day.
if (kept() !== served) location.reload();

export {};
