// Browser notifications, and the push subscription that brings them when the site is closed.

import { ApiError, api, get } from "../api.js";
import { toast } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { me } from "../stream.js";

const possible = "serviceWorker" in navigator && "Notification" in window;
const wanted = () => recall("notify", false) && Notification.permission === "granted";

async function activeWorker() {
  const registration = await navigator.serviceWorker.register("/community/static/worker.js");
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting && starting.state !== "redundant") {
    await new Promise((resolve) =>
      starting.addEventListener("statechange", resolve, { once: true }),
    );
  }
  return registration;
}

/**
 * The worker shows it, since it alone sees every tab.
 * @param {string} title @param {string} table @param {number} [version]
 */
export async function notify(title, table, version) {
  if (!possible || !wanted()) return;
  // The worker uses the table's version to drop duplicates from other tabs and from pushes. It is
  // fetched without the cookie, or the player would count as being at the table.
  const [registration, seen] = await Promise.all([
    activeWorker().catch(() => null),
    version
      ? { version }
      : fetch(`/api/tables/${table}`, { credentials: "omit" })
          .then((answer) => answer.json())
          .catch(() => null),
  ]);
  registration?.active?.postMessage({ title, body: "Tablée", table, version: seen?.version });
}

/** Subscribe or unsubscribe, to match the setting. */
export async function keepSubscription() {
  if (!possible || !(await me())) return;
  if (!wanted()) {
    tellTrouble("");
    await Promise.allSettled([unsubscribe(), api("DELETE", "/api/push")]);
    return;
  }
  try {
    tellTrouble(await subscribe());
  } catch (error) {
    if (!(error instanceof ApiError))
      tellTrouble(_("This browser could not reach a push service."));
    else if ([409, 422].includes(error.status)) tellTrouble(error.message);
    // Any other failure is the site's or the session's, and this runs again when they are back.
  }
}

/** @returns {Promise<string>} why no push will come, or "" */
async function subscribe() {
  const { key } = await get("/api/push");
  if (!key) return _("This site does not send push messages.");
  const { pushManager } = await activeWorker();
  const earlier = await pushManager.getSubscription();
  // A subscription serves one key only, and a site that starts on a new database has a new key.
  const current = earlier && keyOf(earlier) === key ? earlier : null;
  if (!current) await earlier?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const device = current ?? (await pushManager.subscribe(options));
  await api("PUT", "/api/push", device);
  return "";
}

/** In base64url with no padding, as the site gives it. @param {PushSubscription} subscription */
function keyOf({ options }) {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function unsubscribe() {
  const { pushManager } = await activeWorker();
  await (await pushManager.getSubscription())?.unsubscribe();
}

/** Say it once, rather than on every page. It then stays in the settings. @param {string} cause */
function tellTrouble(cause) {
  const trouble = cause && `${cause} ${_("You will be notified only while the site is open.")}`;
  if (trouble === recall("push-trouble", "")) return;
  remember("push-trouble", trouble);
  if (trouble && !document.querySelector("#settings[open]")) toast(trouble, "error");
}
