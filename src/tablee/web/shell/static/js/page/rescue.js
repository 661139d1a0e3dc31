// A page loads again if it lost a script on the way, since a clock may be running behind it, and
// if the site has been upgraded under it. This imports nothing, so that it runs when others cannot.

const KEY = "tablee.rescued";
/** A script that is missing for good must not keep the page reloading. */
const ONCE_IN = 30_000;
const RETRY = 1000;
let waiting = false;
/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedIn = new Set();

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY));

async function answers() {
  return (await fetch("/livez").catch(() => null))?.ok;
}

/** Whether a reload would lose what the visitor has typed, or close what they are reading. */
function isBusy() {
  const hasDraft = [...typedIn].some((box) => box.value && box.checkVisibility());
  return hasDraft || document.querySelector("dialog[open]") !== null;
}

export async function reloadWhenBack() {
  if (waiting) return;
  waiting = true;
  while (!(await answers())) await pause();
  waiting = false;
  try {
    if (Date.now() - Number(sessionStorage.getItem(KEY)) < ONCE_IN) return;
    sessionStorage.setItem(KEY, String(Date.now()));
    location.reload();
  } catch {
    // Storage is forbidden, so nothing would stop a loop.
  }
}

/** This file's address holds the page's version, so an upgraded server answers it with a 404. */
async function isUpgraded() {
  const asking = fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
  return (await asking.catch(() => null))?.status === 404;
}

/** The page still works meanwhile, so it waits until the visitor would lose nothing. */
export async function followUpgrade() {
  if (!(await isUpgraded())) return;
  while (isBusy()) await pause();
  reloadWhenBack();
}

addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && reloadWhenBack(), {
  capture: true,
});
// A module that is only imported when needed fails with this, and browsers word it differently.
addEventListener("unhandledrejection", async ({ reason }) => {
  if (reason instanceof TypeError && (await isUpgraded())) reloadWhenBack();
});
addEventListener("input", ({ target }) => {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (isBox && target.matches(":read-write")) typedIn.add(target);
});
