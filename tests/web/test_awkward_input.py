"""One field at a time is spoiled, on PostgreSQL, which refuses NUL and very large numbers."""

import json
from urllib.parse import quote

from tests.support.servers.community import PASSWORD, accounts

AWKWARD = ["a\0b", "a\ud800", "ﷺ" * 30, "é" * 5000, "", 10**30, -1, None, [{}]]


def requests(table_id, other_id):
    terms = {"game": "lost-cities", "preset": "boxed", "pace": {"bank": 60}}
    secrets = {"name": "Ben", "password": PASSWORD, "code": "AAAA"}
    complaint = {"player": other_id, "reason": "other", "details": "", "table": table_id}
    return [
        ("POST", "/api/guests", {"name": "Cy"}),
        ("POST", "/api/sessions", {"name": "Ben", "password": PASSWORD}),
        ("POST", "/api/recoveries", secrets),
        ("POST", "/api/transfers", {"code": "AAAA"}),
        ("POST", "/api/bots", {"name": "Sherpa"}),
        ("POST", "/api/me/deletion", {"password": "wrong"}),
        ("PUT", "/api/match", terms | {"players": 2}),
        ("POST", "/api/challenges", terms | {"player": other_id}),
        ("POST", f"/api/tables/{table_id}/chat", {"text": "Hi"}),
        ("POST", "/api/reports", complaint),
        ("PUT", "/api/push", {"endpoint": "", "keys": {"p256dh": "AAAA", "auth": "AAAA"}}),
    ]


async def test_no_input_is_a_server_error(start_node, postgres_url):
    node = await start_node(database=postgres_url)
    ada, ben = await accounts(node, "Ada", "Ben")
    table_id = (await ada.create())["id"]
    faults = []

    async def check(caller, method, path, body=None):
        answer = await caller.request(method, path, content=body and json.dumps(body))
        if answer.status_code >= 500:
            faults.append((method, path[:60], ascii(body)[:100]))

    for number, value in enumerate(AWKWARD):
        for method, path, body in requests(table_id, ben.id):
            for field in body:
                await check(ada, method, path, body | {field: value})
        for field in "name", "password", "invitation":
            account = {"name": f"{field} {number}", "password": PASSWORD, field: value}
            await check(node.nobody, "POST", "/api/accounts", account)
        part = quote(str(value)[:100], errors="surrogatepass")
        for path in f"/api/leaderboards/{part}", f"/api/tables/{part}/chat":
            await check(ada, "GET", path)
    assert faults == []
