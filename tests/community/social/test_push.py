"""Web Push, against a stand-in for the push service: nothing leaves this process."""

import asyncio
import json
import os
import queue
from asyncio import to_thread
from base64 import urlsafe_b64decode, urlsafe_b64encode
from types import SimpleNamespace

import http_ece
import httpx
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from tablee.community.social import push
from tablee.community.social.push import MAX_DEVICES, RETRY_DELAYS
from tablee.community.social.web_push import KNOWN_ENDPOINT
from tablee.core.languages import translate
from tablee.core.text import _
from tests.support.servers.community import read
from tests.support.servers.site import PATIENCE, refusal, succeeded
from tests.support.servers.tables import sit_down
from tests.support.waiting import eventually

ENDPOINT = "https://fcm.googleapis.com/fcm/send/abc"


class PushService:
    """It takes the place of the network, and holds a browser's keys."""

    def __init__(self, node):
        self.status = 201
        self.requests = queue.Queue()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        node.site.community.push.transport = httpx.MockTransport(self._answer)

    def _answer(self, request):
        self.requests.put(request)
        return httpx.Response(self.status, headers={"Location": "https://elsewhere.invalid/"})

    async def subscribe(self, player, language="en", **changes):
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_b64encode(public), "auth": urlsafe_b64encode(self._auth)}
        body = {"endpoint": ENDPOINT, "keys": {k: v.decode().rstrip("=") for k, v in keys.items()}}
        return await player.request(
            "PUT", "/api/push", body | changes, {"Accept-Language": language}
        )

    async def next(self):
        request = await to_thread(self.requests.get, timeout=PATIENCE)
        plain = http_ece.decrypt(request.content, private_key=self._key, auth_secret=self._auth)
        return request, json.loads(plain)


async def devices(player):
    return (await read(player, "/api/me/export"))["push_endpoints"]


async def test_a_correspondence_turn_is_pushed_signed_and_encrypted(node):
    service = PushService(node)
    table, ada, ben = await sit_down(node, pace={"days": 1})
    succeeded(await service.subscribe(ben, "fr"))
    live = await ada.create(pace={"bank": 60})
    await ben.do(live, "join")
    await ada.move(live)
    turn = await ada.move(table)

    request, message = await service.next()
    assert (str(request.url), message["table"]) == (ENDPOINT, table["id"])
    assert message["title"] == translate(_("Your turn"), "fr") != "Your turn"
    assert message["version"] == turn["version"]
    authorization = request.headers["authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith("k=" + (await read(ben, "/api/push"))["key"])
    claims = json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert claims["aud"] == "https://fcm.googleapis.com"
    assert service.requests.empty()


@pytest.mark.parametrize(("days", "ttl"), [(1, "86400"), (14, "1209600"), (30, "2419200")])
async def test_a_push_is_kept_for_the_turn_or_as_long_as_services_allow(sqlite_node, days, ttl):
    service = PushService(sqlite_node)
    table, ada, ben = await sit_down(sqlite_node, pace={"days": days})
    await service.subscribe(ben)
    await ada.move(table)
    assert (await service.next())[0].headers["ttl"] == ttl


async def test_a_failed_push_is_tried_again_while_the_turn_lasts(sqlite_node, clock, warnings):
    service = PushService(sqlite_node)
    table, ada, ben = await sit_down(sqlite_node, pace={"days": 1})
    await service.subscribe(ben)
    service.status = 503
    turn = await ada.move(table)
    await eventually(lambda: len(warnings) == 1)
    clock.advance(RETRY_DELAYS[0])
    await eventually(lambda: len(warnings) == 2)

    service.status = 201
    await ben.move(table)
    clock.advance(RETRY_DELAYS[1])
    later = await ada.move(table)
    sent = [(await service.next())[1]["version"] for _message in range(3)]
    assert sent == [turn["version"], turn["version"], later["version"]]


async def test_behind_a_tunnel_the_site_gives_apple_the_tunnels_name(sqlite_node, warnings):
    service = PushService(sqlite_node)
    table, ada, ben = await sit_down(sqlite_node, pace={"days": 1})
    ben.headers["Host"] = "quick.example.org"
    succeeded(await service.subscribe(ben, endpoint="https://web.push.apple.com/a"))
    await ada.move(table)
    authorization = (await service.next())[0].headers["authorization"]
    claims = json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert (claims["sub"], warnings) == ("https://quick.example.org", [])


async def test_a_redirect_is_not_followed_and_a_dead_subscription_is_dropped(sqlite_node):
    service = PushService(sqlite_node)
    table, ada, ben = await sit_down(sqlite_node, pace={"days": 1})
    await service.subscribe(ben)
    for service.status in 307, 410:
        assert await devices(ben) == [ENDPOINT]
        await ada.move(table)
        assert str((await service.next())[0].url) == ENDPOINT
        await ben.move(table)

    async def dropped():
        return await devices(ben) == []

    await eventually(dropped)


async def test_a_subscription_ends_with_its_session_and_bad_ones_are_refused(node):
    service = PushService(node)
    ada = await node.guest("Ada")
    unknown = await service.subscribe(ada, endpoint="https://push.invalid/abc")
    assert refusal(unknown) == (422, "unknown-push-service")
    for key in "A", "AAAA", "B" * 87:
        assert refusal(await service.subscribe(ada, keys={"p256dh": key, "auth": key}))[0] == 422

    code = succeeded(await ada.post("/api/me/transfer"))
    phone = ada.at(node)
    token = succeeded(await node.nobody.post("/api/transfers", code))["token"]
    phone.headers = {"Authorization": f"Bearer {token}"}
    for path in "/api/push", "/api/sessions/current":
        await service.subscribe(phone), await service.subscribe(phone)
        assert await devices(ada) == [ENDPOINT]
        succeeded(await phone.request("DELETE", path))
        assert await devices(ada) == []


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb", True),
        ("https://jmt17.google.com/fcm/send/abc:APA91b-c_d", True),
        ("https://jmt17.google.com/video/abc", False),
        ("https://jmt17.google.com/fcm/send/../../video", False),
        ("https://sites.google.com/fcm/send/abc", False),
        ("https://jmt17.google.com.push.invalid/fcm/send/abc", False),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.push.invalid/abc", False),
        ("https://fcm.googleapis.com@push.invalid/abc", False),
        ("https://push.invalid/.push.apple.com/abc", False),
        ("https://fcm.googleapis.com/abc\n", False),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, known):
    assert bool(KNOWN_ENDPOINT.fullmatch(endpoint)) == known


@pytest.fixture
def warnings(monkeypatch):
    said = []
    log = SimpleNamespace(warning=lambda event, **facts: said.append({"event": event, **facts}))
    monkeypatch.setattr(push, "log", log)
    return said


@pytest.mark.parametrize(
    ("public_url", "warned"),
    [(None, 1), ("https://[fd00::1]", 1), ("https://pi.local", 1), ("https://example.org", 0)],
)
async def test_a_contact_that_apple_refuses_is_warned_of_once(
    start_node, warnings, public_url, warned
):
    node = await start_node(public_url=public_url)
    service, ada = PushService(node), await node.guest("Ada")
    succeeded(await service.subscribe(ada))
    assert warnings == []
    for device in "ab":
        succeeded(await service.subscribe(ada, endpoint=f"https://web.push.apple.com/{device}"))
    assert ["--public-url" in each["event"] for each in warnings] == [True] * warned


async def test_a_failed_push_logs_its_reason_and_not_its_endpoint(sqlite_node, warnings):
    endpoint = f"{ENDPOINT}:APA91-secret_token"
    table, ada, ben = await sit_down(sqlite_node, pace={"days": 1})
    await PushService(sqlite_node).subscribe(ben, endpoint=endpoint)

    def refuse(_request):
        return httpx.Response(403, text='{"reason":\n"BadJwtToken", "to": "APA91-secret_token"}')

    def fail(request):
        raise httpx.ConnectError(f"no route to {request.url}")

    for answer, status, reason in [
        (refuse, 403, '{"reason": "BadJwtToken", "to": "…"}'),
        (fail, None, "ConnectError: no route to …"),
    ]:
        sqlite_node.site.community.push.transport = httpx.MockTransport(answer)
        await ada.move(table)
        await eventually(lambda: warnings)
        facts = {"service": "fcm.googleapis.com", "status": status, "reason": reason}
        assert warnings.pop() == {"event": "push_failed", **facts}
        await ben.move(table)


async def test_devices_race_without_a_lock_on_the_whole_site(node, monkeypatch):
    service, ada, ben = PushService(node), await node.guest("Ada"), await node.guest("Ben")
    lock, names = node.site.db.lock, set()
    monkeypatch.setattr(node.site.db, "lock", lambda c, name: (names.add(name), lock(c, name)))

    keys = await asyncio.gather(*(read(ada, "/api/push") for _ in range(4)))
    assert len({each["key"] for each in keys}) == 1
    for response in await asyncio.gather(*(service.subscribe(each) for each in (ada, ben) * 2)):
        succeeded(response)
    assert await devices(ada) + await devices(ben) == [ENDPOINT]
    many = (service.subscribe(ada, endpoint=f"{ENDPOINT}{n}") for n in range(MAX_DEVICES + 3))
    await asyncio.gather(*many)
    assert len(await devices(ada)) == MAX_DEVICES
    assert "push" not in names and f"player {ada.id}" in names
