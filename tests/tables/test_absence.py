"""Who counts as absent, what the others can then do, and what they are told."""

import pytest

from tablee.ai.review.commentary import commentary
from tablee.tables.live import contacts
from tablee.tables.model import fold
from tablee.tables.model.events import Left
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee.leaving import ABSENCE, timeout
from tablee.tables.model.table import RATED_TURN
from tablee.web import links
from tests.support.games.reviews import harsh_review
from tests.support.servers import community
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import logged, play_turn, seen_when, sit_down, ticking, under_way
from tests.support.waiting import eventually

RAPID = {"bank": 600, "increment": 20}
NOT_ABSENT = (409, "not-absent")
PRESENCE = "?presence=true"


async def claim_refused(player, table):
    return refusal(await player.attempt(table, "claim"))


async def disconnected(watcher, table, seat):
    await seen_when(watcher, table, lambda seen: not seen["seats"][seat]["connected"])


async def absence_seen(player, table):
    async with player.watch(table, PRESENCE) as socket:
        return (await socket.receive())["absence"]


@pytest.fixture
def quick_ticks(monkeypatch):
    monkeypatch.setattr(links, "TICK", 0.05)


async def test_a_minute_without_contact_on_ones_turn_loses_on_a_claim(node, clock):
    ada, ben = await community.accounts(node, "Ada", "Ben")
    table = await community.game_between(ada, ben, pace=RAPID, rated=True)
    clock.advance(ABSENCE - 0.01)
    assert await claim_refused(ben, table) == NOT_ABSENT
    clock.advance(0.01)
    assert await claim_refused(await node.guest("Eve"), table) == (403, "no-seat")

    ended = await ben.do(table, "claim")
    assert (ended["status"], ended["winners"], ended["places"]) == ("over", [1], [1, 0])
    assert (ended["seats"][0]["left"], ended["seats"][0]["cause"]) == ("time", "claim")
    assert ended["incidents"] == [{"kind": "claim", "ply": 2, "seat": 0, "by": 1}]
    assert ended["ending"]["reason"] == "left"
    assert await claim_refused(ben, table) == (409, "game-over")
    record = await community.read(ben, f"/api/tables/{table['id']}/record")
    assert record["left"] == [{"seat": 0, "ply": 2, "reason": "time"}]
    best, _worst = (await community.read(ben, f"/api/tables/{table['id']}/ratings"))["changes"]
    assert (best["player"]["id"], best["after"] > best["before"]) == (ben.id, True)


async def test_the_minute_starts_with_the_turn_and_nobody_claims_on_their_own(sqlite_node, clock):
    table, ada, ben = await under_way(sqlite_node, pace=RAPID)
    clock.advance(5 * ABSENCE)
    assert await claim_refused(ada, table) == NOT_ABSENT
    await ada.move(table)
    clock.advance(ABSENCE - 1)
    assert await claim_refused(ada, table) == NOT_ABSENT
    clock.advance(1)
    assert (await ada.do(table, "claim"))["winners"] == [0]
    assert (await ben.see(table))["seats"][1]["cause"] == "claim"


@pytest.mark.parametrize("pace", [None, {"days": 1}])
async def test_only_a_game_with_a_bank_can_be_claimed(sqlite_node, clock, pace):
    table, _ada, ben = await under_way(sqlite_node, pace=pace)
    clock.advance(3600)
    assert await claim_refused(ben, table) == (409, "no-claim")


async def test_a_claim_before_everyone_has_moved_calls_the_game_off(node, clock):
    table, _ada, ben = await sit_down(node, pace=RAPID)
    clock.advance(ABSENCE)
    ended = await ben.do(table, "claim")
    assert (ended["status"], ended["aborted"], ended["places"]) == ("aborted", "abandoned", None)
    assert ended["incidents"] == [{"kind": "claim", "ply": 0, "seat": 0, "by": 1}]


async def test_at_a_larger_table_a_claim_seats_a_bot_and_who_left_cannot_claim(sqlite_node, clock):
    table, ada, ben, cleo = await under_way(sqlite_node, 3, pace=RAPID)
    clock.advance(ABSENCE)
    assert (await cleo.do(table, "claim"))["status"] == "playing"
    await seen_when(cleo, table, lambda seen: seen["turn"] == 1)
    clock.advance(ABSENCE)
    assert await claim_refused(ada, table) == (409, "left")
    assert (await cleo.do(table, "claim"))["places"] == [1, 1, 0]
    assert (await ben.see(table))["ending"]["text"] == "All the other players have left the game."


async def test_someone_who_was_claimed_against_is_not_said_to_have_left(sqlite_node, clock):
    table, ada, _ben, cleo = await under_way(sqlite_node, 3, pace=RAPID)
    clock.advance(ABSENCE)
    await cleo.do(table, "claim")
    assert "You are no longer in this game." in (await ada.attempt(table, "claim")).text
    await cleo.do(table, "resign")
    record = await sqlite_node.site.tables.record(table["id"])
    assert "left or was put out" in commentary(record, harsh_review(record)).verdicts[0]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/api/tables/ID"),
        ("GET", "/api/tables/ID/previews"),
        ("GET", "/api/tables/ID/chat"),
        ("POST", "/api/tables/ID/moves"),
        ("GET", "/t/ID"),
    ],
)
async def test_any_request_about_the_table_is_contact(sqlite_node, clock, method, path):
    table, ada, ben = await under_way(sqlite_node, pace=RAPID)
    clock.advance(ABSENCE - 1)
    await ada.request(method, path.replace("ID", table["id"]))
    clock.advance(ABSENCE - 1)
    assert await claim_refused(ben, table) == NOT_ABSENT
    clock.advance(1)
    await ben.do(table, "claim")


async def test_a_socket_is_contact_until_it_closes(node, clock):
    table, ada, ben = await under_way(node, pace=RAPID)
    async with ada.watch(table) as socket:
        await socket.receive()
        clock.advance(3 * ABSENCE)
        assert await claim_refused(ben, table) == NOT_ABSENT
    await disconnected(ben, table, 0)
    clock.advance(ABSENCE - 1)
    assert await claim_refused(ben, table) == NOT_ABSENT
    clock.advance(1)
    await ben.do(table, "claim")


async def test_a_person_on_another_page_is_absent_all_the_same(sqlite_node, clock):
    table, ada, ben = await under_way(sqlite_node, pace=RAPID)
    other = await ada.create()
    async with ada.socket("/api/events") as stream, ada.watch(other) as socket:
        await stream.receive()
        await socket.receive()
        clock.advance(ABSENCE)
        succeeded(await ada.get("/api/tables"))
        succeeded(await ada.get("/parts/inbox"))
        await ben.do(table, "claim")


async def against_a_bot_account(node):
    owner, ben = await community.accounts(node, "Ada", "Ben")
    bot = await community.bot_of(owner, "Adabot")
    return await community.game_between(bot, ben, pace=RAPID), bot, ben


async def test_a_bot_account_is_in_contact_by_its_stream_or_its_list(sqlite_node, clock):
    table, bot, ben = await against_a_bot_account(sqlite_node)
    clock.advance(ABSENCE)
    succeeded(await bot.get("/api/tables"))
    clock.advance(ABSENCE - 1)
    assert await claim_refused(ben, table) == NOT_ABSENT
    async with bot.socket("/api/events") as stream:
        await stream.receive()
        clock.advance(3 * ABSENCE)
        assert await claim_refused(ben, table) == NOT_ABSENT
    await eventually(lambda: not sqlite_node.site.tables.contacts._streams)
    clock.advance(ABSENCE)
    await ben.do(table, "claim")


async def test_a_bot_account_is_not_called_away_between_its_polls(sqlite_node, clock):
    table, bot, ben = await against_a_bot_account(sqlite_node)
    await play_turn(bot, table)
    clock.advance(ABSENCE - 1)
    assert await absence_seen(ben, table) is None
    clock.advance(contacts.ARRIVAL + 1)
    assert (await absence_seen(ben, table))["away"] == [0]


async def test_nobody_is_called_away_while_they_are_reaching_a_new_table(sqlite_node, clock):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create(seats=["me", "open"], pace=RAPID)
    clock.advance(ABSENCE)
    await ben.do(table, "join")
    clock.advance(contacts.AWAY_AFTER)
    assert await absence_seen(ben, table) is None
    clock.advance(contacts.ARRIVAL)
    assert (await absence_seen(ben, table))["away"] == [0]


async def test_after_downtime_everyone_has_a_minute_to_come_back(node, clock):
    table, _ada, ben = await under_way(node, pace=RAPID)
    clock.advance(ABSENCE - 5)
    await node.stop()
    clock.advance(DAY)
    await node.start()
    ben = ben.at(node)
    clock.advance(ABSENCE - 1)
    assert await claim_refused(ben, table) == NOT_ABSENT
    clock.advance(1)
    await ben.do(table, "claim")


async def test_contact_through_one_node_counts_on_the_other(two_nodes, clock):
    near, far = two_nodes
    table, bot, ben = await against_a_bot_account(near)
    known, live = near.site.tables.contacts, await near.site.tables.get(table["id"])

    async def heard_of():
        far.site.tables.contacts.share()
        return known.last(live, bot.id) == near.site.tables.uptime.now()

    clock.advance(2 * ABSENCE)
    await bot.at(far).see(table)
    await eventually(heard_of)
    assert await claim_refused(ben, table) == NOT_ABSENT

    async with bot.at(far).socket("/api/events") as stream:
        await stream.receive()
        clock.advance(2 * ABSENCE)
        await eventually(heard_of)
        assert await claim_refused(ben, table) == NOT_ABSENT


async def test_a_socket_on_another_node_counts_until_it_closes(two_nodes, clock):
    near, far = two_nodes
    table, ada, ben = await under_way(near, pace=RAPID)
    clock.advance(2 * ABSENCE)
    async with ada.at(far).watch(table):
        await seen_when(ben, table, lambda seen: seen["seats"][0]["connected"])
        assert await claim_refused(ben, table) == NOT_ABSENT
    await disconnected(ben, table, 0)
    clock.advance(ABSENCE - contacts.AWAY_AFTER - 1)
    assert await claim_refused(ben, table) == NOT_ABSENT
    clock.advance(contacts.AWAY_AFTER + 1)
    await ben.do(table, "claim")


@pytest.mark.usefixtures("quick_ticks")
async def test_the_others_are_told_who_is_away_and_when_they_can_claim(sqlite_node, clock):
    table, ada, ben = await under_way(sqlite_node, pace=RAPID)
    async with ben.watch(table, PRESENCE) as socket:
        assert (await socket.receive())["absence"] is None
        clock.advance(10)
        told = await socket.until(lambda seen: seen["absence"])
        assert told["absence"] == {"away": [0], "claim_in": 50_000}
        await ada.see(table)
        await socket.until(lambda seen: not seen["absence"])
        await ada.move(table)
        clock.advance(10)
        told = await socket.until(lambda seen: seen["absence"])
        assert told["absence"] == {"away": [0], "claim_in": None}


@pytest.mark.usefixtures("quick_ticks")
async def test_a_link_that_dies_without_closing_is_noticed_and_can_recover(sqlite_node, clock):
    table, ada, ben = await under_way(sqlite_node, pace=RAPID)
    async with ada.watch(table, PRESENCE) as dying, ben.watch(table, PRESENCE) as socket:
        await dying.receive()
        await socket.receive()
        clock.advance(contacts.ARRIVAL)
        dying.connection.transport.pause_reading()
        await socket.until(lambda seen: not seen["seats"][0]["connected"])
        clock.advance(contacts.AWAY_AFTER)
        await socket.until(lambda seen: seen["absence"])
        dying.connection.transport.resume_reading()
        back = await socket.until(lambda seen: not seen["absence"])
        assert back["seats"][0]["connected"]


def test_a_lost_link_is_told_within_ten_seconds():
    assert (links.TICKS_BEFORE_SILENCE + 1) * links.TICK < 10
    assert contacts.ARRIVAL + contacts.AWAY_AFTER + links.TICK < 10
    assert contacts.AWAY_AFTER <= links.TICKS_BEFORE_SILENCE * links.TICK


async def test_a_rated_game_with_no_clock_allows_seven_days_a_turn(node, clock):
    ada, ben = await community.accounts(node, "Ada", "Ben")
    table = await community.game_between(ada, ben, rated=True)
    clock.advance(RATED_TURN - 1)
    seen = await play_turn(ada, table)
    assert (seen["pace"], seen["clock"], seen["time_left"]) == (None, None, 7 * DAY * 1000)
    clock.advance(RATED_TURN - 1)
    assert (await ada.see(table))["time_left"] == 1000

    async def flag_fell():
        return isinstance((await logged(node, table))[-1], Left)

    await ticking(clock, flag_fell)
    ended = await ada.see(table)
    assert (ended["winners"], ended["seats"][1]["left"], ended["clock"]) == ([0], "time", None)


async def test_the_seven_days_are_for_a_whole_turn_whatever_else_happens(sqlite_node, clock):
    ada, _ben, _cleo, dan = everyone = await community.accounts(sqlite_node, *"ABCD")
    table = await community.game_between(*everyone, rated=True)
    clock.advance(DAY)
    seen = await ada.see(table)
    jump = next(move for move in seen["legal"] if move not in ("portal", "end"))
    await ada.move(table, jump)
    clock.advance(DAY)
    assert (await dan.do(table, "resign"))["time_left"] == 5 * DAY * 1000


async def test_a_leavers_bot_has_no_seven_days_to_run_out_of(sqlite_node):
    ada, *others = await community.accounts(sqlite_node, *"ABC")
    table = await community.game_between(ada, *others, rated=True)
    live = await sqlite_node.site.tables.get(table["id"])
    now = live.table.moved_at
    left = fold.apply(live.table, Left(0, "resign"), now)
    assert (left.bot_to_move, left.due, timeout(left, now + 2 * RATED_TURN)) == (True, now, None)
