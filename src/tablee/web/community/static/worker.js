// The service worker. It caches nothing: it only shows notifications.

/**
 * News of a table. Every open tab and the push service may bring the same news, and the table's
 * `version` tells it from the next. `table` is its id or, with real cards, the path of its page.
 * @typedef {{title: string, body?: string, table?: string, version?: number}} Notice
 */

// The types of a worker's globals cannot be loaded together with those of a page.
const worker = /** @type {any} */ (self);

/** @type {Map<string, number>} The last version announced, by table. */
const announced = new Map();
/** Notifications are shown one after another, so that each can check for a duplicate. */
let queue = Promise.resolve();

/** @param {string} table */
const pathOf = (table) => (table.startsWith("/") ? table : `/t/${table}`);

/** @param {string} table @returns {Promise<any[]>} the tabs that show this table */
async function tabsAt(table) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(
    (/** @type {{url: string}} */ { url }) => new URL(url).pathname === pathOf(table),
  );
}

/** @param {Notice} notice @param {boolean} pushed */
async function show({ title, body, table = "", version }, pushed) {
  /** @type {Notification[]} */
  const showing = table ? await worker.registration.getNotifications({ tag: table }) : [];
  // An idle worker is stopped and forgets, but a notification that still shows does not.
  const last = Math.max(announced.get(table) ?? 0, ...showing.map((old) => old.data?.version ?? 0));
  const fresh = version === undefined ? pushed || !showing.length : version > last;
  const latest = Math.max(last, version ?? 0);
  announced.set(table, latest);
  const alerts = fresh && !(await tabsAt(table)).some((tab) => tab.focused);
  // Browsers end a subscription whose pushes show nothing, so a needless one is only silenced.
  if (!alerts && !pushed) return;
  // Without `renotify`, a notification that replaces another makes no sound.
  if (alerts && !("renotify" in Notification.prototype)) showing.forEach((old) => old.close());
  await worker.registration.showNotification(title, {
    body,
    tag: table,
    icon: "/static/img/app-192.png",
    data: { version: latest },
    ...(alerts ? { renotify: table !== "" } : { silent: true }),
  });
}

/** @param {Notice} notice @param {boolean} pushed */
function enqueue(notice, pushed) {
  const shown = queue.then(() => show(notice, pushed));
  queue = shown.catch(() => {});
  return shown;
}

/** Even a push that cannot be read must show something. @param {any} event @returns {Notice} */
function noticeIn(event) {
  try {
    return { title: "Tablée", ...event.data.json() };
  } catch {
    return { title: "Tablée" };
  }
}

/** @param {Notification} notification */
async function goToTable(notification) {
  const table = notification.tag;
  notification.close();
  const [tab] = await tabsAt(table);
  await (tab ? tab.focus() : worker.clients.openWindow(table ? pathOf(table) : "/"));
}

worker.oninstall = () => worker.skipWaiting();
worker.onpush = (/** @type {any} */ event) => event.waitUntil(enqueue(noticeIn(event), true));
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(enqueue(event.data, false));
worker.onnotificationclick = (/** @type {any} */ event) =>
  event.waitUntil(goToTable(event.notification));
