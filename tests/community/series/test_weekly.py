"""The weekly repeat: daylight saving, a site that was down, several nodes, and stopping."""

import asyncio
from datetime import UTC, datetime

import pytest

from tablee.community.series import store
from tablee.community.series.weekly import Weekly
from tablee.community.tournaments import planning
from tablee.tables.model.pace import DAY
from tests.support.servers.community import PASSWORD, accounts, operator, read, words_of
from tests.support.servers.series import season
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually

FRIDAYS = {"weekday": 5, "time": "19:30", "zone": "Europe/Paris"}


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("weekday", "time", "zone", "starts"),
    [
        # Europe changes its clocks at 01:00 UTC on the last Sundays of March and October.
        (5, "19:30", "Europe/Paris", ["2027-03-26 18:30", "2027-04-02 17:30"]),
        (5, "19:30", "Europe/Paris", ["2027-10-29 17:30", "2027-11-05 18:30"]),
        # The examples of RFC 5545, 3.3.5: 02:30 is skipped, and 01:30 comes twice.
        (7, "02:30", "America/New_York", ["2007-03-11 07:30", "2007-03-18 06:30"]),
        (7, "01:30", "America/New_York", ["2007-11-04 05:30", "2007-11-11 06:30"]),
        # Monday morning there is Sunday in UTC.
        (1, "09:00", "Pacific/Auckland", ["2027-03-28 20:00", "2027-04-04 21:00"]),
    ],
)
def test_the_local_time_stays_when_the_clocks_change(weekday, time, zone, starts):
    weekly, (first, second) = Weekly("model", weekday, time, zone), map(utc, starts)
    assert {weekly.next_after(first - before) for before in (1, 3600, 6 * DAY)} == {first}
    assert {weekly.next_after(first + after) for after in (0, 1800, 3600, 6 * DAY)} == {second}


async def repeating(node, **plan):
    """The clock starts on Friday 15 January 2027, at 08:00 UTC."""
    (olga,) = await accounts(node, "Olga")
    series, model = await season(olga), await evening(node, organiser=olga, **plan)
    await series.do("PUT", "/weekly", tournament=model.id, **FRIDAYS)
    return series, model


async def starts(series, reader=None):
    planned = (await series.see(reader))["tournaments"]
    return sorted(each["starts_at"] for each in planned if each["starts_at"])


async def a_week_later(node):
    node.clock.step(7 * DAY)
    await node.site.community.series.repeat_those_due()


async def test_the_next_is_made_when_the_time_of_the_last_has_come(node, clock):
    plan = {"format": "knockout", "games": 3, "in_person": True, "pace": None, "description": "Hi"}
    series, _model = await repeating(node, **plan)
    assert await starts(series) == [utc("2027-01-15 18:30")]
    assert "Every Friday at 19:30 (Europe/Paris)." in await words_of(
        node.nobody, f"/series/{series.id}"
    )
    clock.step(utc("2027-01-15 18:29:30") - clock.now())
    await node.site.community.series.repeat_those_due()
    assert len(await starts(series)) == 1

    async def made():
        clock.advance(30)
        return len(await starts(series)) > 1

    await eventually(made)
    last = max((await series.see())["tournaments"], key=lambda each: each["starts_at"] or 0)
    copy = await read(node.nobody, f"/api/tournaments/{last['id']}")
    assert copy | plan | {"starts_at": utc("2027-01-22 18:30"), "series": series.id} == copy


async def test_the_weeks_in_which_the_site_was_down_are_skipped(sqlite_node, start_node, clock):
    series, _model = await repeating(sqlite_node)
    await sqlite_node.stop()
    clock.step(30 * DAY)
    olga = series.organiser.at(await start_node())
    assert await starts(series, olga) == [utc("2027-01-15 18:30"), utc("2027-02-19 18:30")]


async def test_several_nodes_make_one_tournament(two_nodes, clock):
    series, _model = await repeating(two_nodes[0])
    for week in range(2, 5):
        clock.step(7 * DAY)
        await asyncio.gather(*(it.site.community.series.repeat_those_due() for it in two_nodes * 3))
        assert len(await starts(series)) == week


async def test_a_new_time_moves_the_next_tournament_and_stopping_leaves_it(sqlite_node, clock):
    node = sqlite_node
    series, model = await repeating(node, starts_at=utc("2027-01-15 18:30"))
    assert len((await series.see())["tournaments"]) == 1
    ada = await node.guest("Ada")
    await model.enter(ada)
    await series.do("PUT", "/weekly", tournament=model.id, **FRIDAYS | {"weekday": 6})
    assert await starts(series) == [utc("2027-01-16 18:30")]
    assert [each["id"] for each in (await read(ada, "/parts/inbox"))["rescheduled"]] == [model.id]

    mars = await series.attempt("PUT", "/weekly", tournament=model.id, **FRIDAYS | {"zone": "../x"})
    assert refusal(mars) == (422, "unknown-zone")
    assert (await series.do("DELETE", "/weekly"))["weekly"] is None
    await a_week_later(node)
    assert await starts(series) == [utc("2027-01-16 18:30")]


async def test_an_evening_that_was_played_today_is_not_made_again(sqlite_node):
    (olga,) = await accounts(sqlite_node, "Olga")
    series, model = await season(olga), await evening(sqlite_node, 2, olga)
    await series.do("PUT", "/weekly", tournament=model.id, **FRIDAYS)
    assert await starts(series) == [utc("2027-01-22 18:30")]


async def test_a_repeat_that_is_refused_says_why_and_is_tried_again(sqlite_node, monkeypatch):
    node = sqlite_node
    series, _model = await repeating(node)

    async def after_a_week():
        await a_week_later(node)
        weekly = (await series.see(node.nobody))["weekly"]
        return weekly and weekly["failure"], len(await starts(series, node.nobody))

    with monkeypatch.context() as patch:
        patch.setattr(planning, "MAX_IN_SERIES", 2)
        assert await after_a_week() == ("series-full", 1)
        assert "The series is full." in await words_of(node.nobody, f"/series/{series.id}")
    await operator(node).ban("Olga")
    assert await after_a_week() == ("banned", 1)
    await operator(node).unban("Olga")
    assert await after_a_week() == (None, 2)
    succeeded(await series.organiser.post("/api/me/deletion", {"password": PASSWORD}))
    assert await after_a_week() == (None, 2)


async def test_a_cancelled_tournament_is_kept_for_as_long_as_it_is_repeated(node, clock):
    series, model = await repeating(node)
    await model.do("cancel")
    clock.step(40 * DAY)
    await node.site.community.sweeper.sweep()
    await node.site.community.series.repeat_those_due()
    assert utc("2027-02-26 18:30") in await starts(series)
    await series.do("DELETE", "/weekly")
    await node.site.community.sweeper.sweep()
    assert refusal(await node.nobody.get(model.path)) == (404, "no-such-tournament")


async def test_a_series_that_is_deleted_as_it_falls_due_holds_up_no_other(sqlite_node, monkeypatch):
    series, _model = await repeating(sqlite_node)
    monkeypatch.setattr(store, "due_by", lambda _connection, now: ["deleted", series.id])
    await a_week_later(sqlite_node)
    assert len(await starts(series)) == 2
