"""The service worker and the subscription, with stand-ins for the browser's own services."""

from base64 import urlsafe_b64decode

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import assert_accessible, call, open_table, watch_notifications

CHROMIUM = "chromium"

# Runs the worker's script on a stand-in for its globals, and says what each step showed.
RUN_WORKER = """async ({ script, steps, focused }) => {
  let showing = [], shown = [], worker;
  const start = () => {
    worker = {
      clients: { matchAll: async () => [{ url: `${location.origin}/t/a`, focused }] },
      registration: {
        getNotifications: async ({ tag }) => showing.filter((old) => old.tag === tag),
        async showNotification(title, options) {
          const replaces = showing.some((old) => old.tag === options.tag);
          shown.push(options.silent || (replaces && !options.renotify) ? "silent" : "sound");
          showing = [...showing.filter((old) => old.tag !== options.tag), options];
        },
      },
    };
    new Function("self", script)(worker);
  };
  const deliver = (word) => new Promise((waitUntil) => {
    const [source, table, version] = word.split(":");
    const data = { title: "Your turn", table, version: Number(version) };
    if (source === "tab") worker.onmessage({ data, waitUntil });
    else worker.onpush({ data: table ? { json: () => data } : null, waitUntil });
  });
  start();
  for (const step of steps) {
    if (step === "restart") start();
    else if (step === "dismiss") showing = [];
    else await Promise.all(step.split(" ").map(deliver));
  }
  return shown.join(" ");
}"""

# The page's side: permission is granted, and nothing reaches a push service.
STAND_INS = """
localStorage.setItem("tablee.notify", "true");
Object.defineProperty(Notification, "permission", { value: "granted" });
const subscription = { endpoint: "https://push.invalid/a", keys: { p256dh: "A", auth: "A" } };
navigator.serviceWorker.register = async () => ({
  active: { postMessage() {} },
  pushManager: {
    getSubscription: async () => null,
    subscribe: async () => SUBSCRIBES ? subscription : Promise.reject(new DOMException("No")),
  },
});
"""

# A browser that has a subscription, and like a real one makes no other until that has ended.
SUBSCRIBED = """
localStorage.setItem("tablee.notify", "true");
Object.defineProperty(Notification, "permission", { value: "granted" });
const options = { applicationServerKey: new Uint8Array(KEY).buffer };
let held = { endpoint: "https://push.invalid/earlier", options, unsubscribe: () => (held = null) };
navigator.serviceWorker.register = async () => ({
  active: {},
  pushManager: {
    getSubscription: async () => held,
    subscribe: async () =>
      held ? Promise.reject(new DOMException("No")) : { endpoint: "https://push.invalid/new" },
  },
});
"""


@pytest.mark.parametrize(
    ("steps", "focused", "shown"),
    [
        (["tab:a:3 tab:a:3 tab:a:3 push:a:3"], False, "sound silent"),
        (["push:a:3 tab:a:3"], False, "sound"),
        (["push:a:3", "push:a:5", "tab:a:7"], False, "sound sound sound"),
        (["tab:a:3", "restart", "push:a:3", "push:a:5"], False, "sound silent sound"),
        (["tab:a:3", "dismiss", "push:a:3"], False, "sound silent"),
        (["tab:a:5", "push:a:3", "tab:a:5"], False, "sound silent"),
        (["tab:a:3", "push:a:3", "push:a:5"], True, "silent silent"),
        (["push:a:9", "tab:b:3"], True, "silent sound"),
        (["push"], False, "sound"),
    ],
    ids=str,
)
def test_every_push_shows_and_every_turn_sounds_once(visit, steps, focused, shown):
    page = visit("/credits", bypass_csp=True)
    script = page.request.get("/community/static/worker.js").text()
    assert (
        page.evaluate(RUN_WORKER, {"script": script, "steps": steps, "focused": focused}) == shown
    )


def test_a_tab_hands_its_news_to_the_real_worker(visit):
    page = visit(None, name="Ada", permissions=["notifications"])
    page.add_init_script("PushManager.prototype.subscribe = () => Promise.reject(new Error())")
    table = open_table(page, seats=["me", "open"])
    page.goto("/credits")
    first_shown = watch_notifications(page)
    page.evaluate(
        """async (table) => {
          localStorage.setItem("tablee.notify", "true");
          await (await import("/static/js/alerts/notifications.js")).notify("Your turn", table);
        }""",
        table["id"],
    )
    shown = first_shown()
    assert (shown["title"], shown["tag"], shown["renotify"]) == ("Your turn", table["id"], True)
    assert shown["data"]["version"] == table["version"]


@pytest.mark.parametrize(
    ("subscribes", "cause"),
    [("true", "not one that the site knows"), ("false", "could not reach a push service")],
)
def test_a_refused_subscription_is_told_once_and_stays_in_the_settings(visit, subscribes, cause):
    page = visit(None, name="Ada")
    page.tolerated.append("422")
    page.add_init_script(STAND_INS.replace("SUBSCRIBES", subscribes))
    page.goto("/credits")
    expect(page.locator("#toasts")).to_contain_text(cause)

    page.reload()
    page.evaluate("import('/static/js/alerts/notifications.js').then((m) => m.keepSubscription())")
    assert page.text_content("#toasts") == ""
    page.get_by_role("button", name="Settings").click()
    expect(page.locator("#push-trouble")).to_contain_text(cause)
    expect(page.locator("#settings")).to_contain_text("Add to Home Screen")
    assert_accessible(page)
    page.get_by_label("Notify me").uncheck()
    expect(page.locator("#push-trouble")).to_be_hidden()


@pytest.mark.parametrize(("same_key", "sent"), [(True, "earlier"), (False, "new")])
def test_a_subscription_under_another_key_is_replaced(visit, same_key, sent):
    page = visit("/credits", name="Ada")
    page.tolerated.append("422")
    key = list(urlsafe_b64decode(call(page, "/api/push")["key"] + "=="))
    key[-1] ^= not same_key
    page.add_init_script(SUBSCRIBED.replace("KEY", str(key)))
    with page.expect_request(lambda request: request.method == "PUT") as subscribing:
        page.reload()
    assert subscribing.value.post_data_json["endpoint"] == f"https://push.invalid/{sent}"


def test_a_turn_elsewhere_gives_a_notification(visit):
    page = visit("/credits", name="Dan", permissions=["notifications"])
    # Subscribing would call the browser's real push service.
    page.context.route("**/api/push", lambda route: route.fulfill(json={"key": None}))
    page.click("[data-opens=settings]")
    page.get_by_label("Notify me when it is my turn").check()
    expect(page.locator("#push-trouble")).to_contain_text("only while the site is open")
    first_shown = watch_notifications(page)
    table = call(page, "/api/tables", {"game": "lost-cities", "seats": ["bot:random", "me"]})
    shown = first_shown()
    assert (shown["title"], shown["tag"]) == ("Your turn", table["id"])


def test_the_site_can_be_installed_as_an_app(visit):
    page = visit("/")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
