// The service worker. It caches nothing: it only shows notifications.

/** @typedef {{title: string, body: string, table: string}} Notice */

// The types of a worker's globals cannot be loaded together with those of a page.
const worker = /** @type {any} */ (self);

/** @param {string} table @returns {Promise<any[]>} the tabs that show this table */
async function tabsAt(table) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(
    (/** @type {{url: string}} */ { url }) => new URL(url).pathname === `/t/${table}`,
  );
}

/** @param {Notice} notice */
async function show({ title, body, table }) {
  if ((await tabsAt(table)).some((tab) => tab.focused)) return;
  // The tag makes one notification of the same news from several tabs and from the push service.
  await worker.registration.showNotification(title, {
    body,
    tag: table,
    icon: "/static/img/app-192.png",
  });
}

/** @param {Notification} notification */
async function goToTable(notification) {
  notification.close();
  const [tab] = await tabsAt(notification.tag);
  await (tab ? tab.focus() : worker.clients.openWindow(`/t/${notification.tag}`));
}

worker.oninstall = () => worker.skipWaiting();
worker.onpush = (/** @type {any} */ event) => event.waitUntil(show(event.data.json()));
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(show(event.data));
worker.onnotificationclick = (/** @type {any} */ event) =>
  event.waitUntil(goToTable(event.notification));
