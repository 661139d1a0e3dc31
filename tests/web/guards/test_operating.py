"""Probes, metrics and logs."""

import json

from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command

from tablee.cli.main import build_app
from tablee.storage.errors import StorageUnavailable
from tablee.web.guards import limits
from tablee.web.rates import Rate
from tests.support.paths import ROOT
from tests.support.servers.site import Client, http_client, refusal, succeeded


async def test_a_node_that_cannot_serve_is_still_alive(sqlite_node, monkeypatch):
    nobody, site = sqlite_node.nobody, sqlite_node.site

    async def fail(_work):
        raise StorageUnavailable

    succeeded(await nobody.get("/healthz"))
    with monkeypatch.context() as patch:
        patch.setattr(site.db, "read", fail)
        assert refusal(await nobody.get("/healthz")) == (503, "storage-unavailable")
        succeeded(await nobody.get("/livez"))
    assert (await nobody.request("HEAD", "/healthz")).status_code == 200
    site.draining = True
    assert refusal(await nobody.get("/healthz")) == (503, "stopping")
    succeeded(await nobody.get("/livez"))


async def test_metrics_are_not_public(start_node, tmp_path):
    closed = await start_node()
    assert (await closed.nobody.get("/metrics")).status_code == 404
    node = await start_node(data=tmp_path / "other", metrics_token="secret")
    assert (await node.nobody.get("/metrics")).status_code == 401
    assert (await (await node.guest("Ada")).get("/metrics")).status_code == 401


async def test_metrics_count_what_happens(start_node):
    node = await start_node(metrics_token="secret")
    ada = await node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    await ada.move(table)
    async with ada.watch(table) as socket:
        await socket.receive()
        text = (await Client(node.http, "secret").get("/metrics")).text
    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert values["tablee_moves_total",] == 1
    assert values["tablee_sockets",] == 1
    assert values["tablee_tables_in_memory",] == 1
    assert values["tablee_requests_total", "/api/tables/{table_id}/moves", "200"] == 1
    assert table["id"] not in text


async def test_logs_are_json_and_hold_no_secret(start_server):
    server = start_server(log_format="json")
    async with http_client(server.url) as http:
        ada = await Client(http).guest("Ada")
        table = await ada.create(seats=["me", "me"])
        await ada.move(table)
        async with ada.watch(table) as socket:
            await socket.receive()
            await socket.connection.send(b"\xff not UTF-8", text=True)
            await socket.connection.wait_closed()
        await ada.get("/nowhere/hunter2?password=hunter2")
    assert server.stop() == 0
    output = server.output()
    lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert ("/api/tables/{table_id}/moves", 200) in {
        (x.get("route"), x.get("status")) for x in lines
    }
    for secret in (ada.token, table["id"], "hunter2", "Traceback"):
        assert secret not in output


def test_the_hosting_page_has_every_flag_and_rate():
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    for flag in get_command(build_app()).commands["serve"].params:
        assert f"| `{flag.opts[0]}` |" in page
    for rate in vars(limits).values():
        if isinstance(rate, Rate):
            assert f"| {rate.burst:,} | {rate.per_minute:,} |" in page
