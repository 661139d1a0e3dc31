// Browser notifications, and the push subscription that brings them when the site is closed.

import { api, get } from "./api.js";
import { recall } from "./preferences.js";
import { me } from "./stream.js";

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

/** The worker shows it, since it alone sees every tab. @param {string} title @param {string} table */
export async function notify(title, table) {
  if (!possible || !wanted()) return;
  const registration = await activeWorker().catch(() => null);
  registration?.active?.postMessage({ title, body: "Tablée", table });
}

/** Subscribe or unsubscribe, to match the setting. */
export async function keepSubscription() {
  if (!possible || !(await me())) return;
  try {
    const { pushManager } = await activeWorker();
    const current = await pushManager.getSubscription();
    if (!wanted())
      return void (await Promise.all([current?.unsubscribe(), api("DELETE", "/api/push")]));
    const { key } = await get("/api/push");
    if (!key) return;
    const options = { userVisibleOnly: true, applicationServerKey: key };
    await api("PUT", "/api/push", current ?? (await pushManager.subscribe(options)));
  } catch {
    // Many browsers have no push service. Notifications still come while a page is open.
  }
}
