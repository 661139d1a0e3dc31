// A page that lost a script on the way loads again, since a clock may be running behind it.
// It imports nothing, so that it runs when the others cannot.

const KEY = "tablee.rescued";
/** A script that is missing for good must not keep the page reloading. */
const ONCE_IN = 30_000;
const RETRY = 1000;
let waiting = false;

async function answers() {
  return (await fetch("/livez").catch(() => null))?.ok;
}

export async function reloadWhenBack() {
  if (waiting) return;
  waiting = true;
  while (!(await answers())) await new Promise((resolve) => setTimeout(resolve, RETRY));
  try {
    if (Date.now() - Number(sessionStorage.getItem(KEY)) < ONCE_IN) return;
    sessionStorage.setItem(KEY, String(Date.now()));
    location.reload();
  } catch {
    // Storage is forbidden, so nothing would stop a loop.
  }
}

addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && reloadWhenBack(), {
  capture: true,
});
