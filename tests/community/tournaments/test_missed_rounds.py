"""Tables that nobody comes to, and rounds that too many miss."""

from functools import partial

import pytest

from tablee.community.tournaments import lists
from tablee.tables.model.pace import DAY
from tests.support.servers.community import PASSWORD
from tests.support.servers.site import succeeded
from tests.support.servers.tables import play_turn
from tests.support.servers.tournaments import evening, points_and_states


async def stalled(club, clock):
    return await club.after(clock, lambda seen: seen["paused"] or clock.advance(9))


async def after_countdown(club, clock):
    """The games that then begin."""
    clock.advance(29)
    await club.after(clock, lambda seen: any(it["state"] == "playing" for it in seen["pairings"]))
    return await club.games()


def seatings(pairings):
    return [(each["round"], each["players"]) for each in pairings]


@pytest.mark.parametrize(
    "plan",
    [{}, {"pace": {"bank": 30}}, {"pace": {"bank": 60}}, {"game": "time-splicers", "players": 3}],
    ids=["two", "half a minute", "one minute", "three"],
)
async def test_at_a_table_to_which_nobody_comes_nobody_wins(sqlite_node, clock, plan):
    club = await evening(sqlite_node, plan.get("players", 2), rounds=1, **plan)
    seen = await stalled(club, clock)
    assert points_and_states(seen) == {(0, "away")}
    table = await club.organiser.see({"id": seen["pairings"][0]["table"]})
    assert (table["aborted"], table["winners"]) == ("expired", None)


async def test_a_fallen_flag_gives_both_absentees_nothing_in_its_own_commit(sqlite_node, clock):
    club = await evening(sqlite_node, 2, rounds=1, pace={"bank": 30})
    # Nothing follows the commit, as after a crash.
    sqlite_node.site.tables.hooks.changed.clear()
    await sqlite_node.site.community.tournaments.director.stop()
    clock.advance(30)
    seen = await club.after(clock, lambda seen: seen["pairings"][0]["points"])
    assert points_and_states(seen) == {(0, "away")}


async def test_on_a_short_clock_whoever_came_wins(sqlite_node, clock):
    club = await evening(sqlite_node, 2, rounds=1, pace={"bank": 30})
    (pairing,) = await club.games()
    await club.seated(pairing)[1].see({"id": pairing["table"]})
    clock.advance(30)
    seen = await club.after(clock, lambda seen: seen["status"] == "over")
    assert seen["pairings"][0]["points"] == [0, 1]


async def test_after_a_restart_too_nobody_wins_without_coming(start_node, clock):
    node = await start_node()
    club = await evening(node, 2, rounds=1)
    await club.after(clock, lambda _seen: node.site.tables.uptime.now() > 10)
    await node.stop()
    club.organiser = club.organiser.at(await start_node())
    assert points_and_states(await stalled(club, clock)) == {(0, "away")}


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
async def test_a_round_that_half_miss_waits_and_is_then_played(node, clock, format):
    club = await evening(node, 8, format=format)
    games = await club.games()
    for pairing in games[:2]:
        await club.settle(pairing)
    await stalled(club, clock)
    clock.advance(3600)
    await node.site.community.tournaments.director.advance(club.id)
    seen = await club.see()
    assert (seen["status"], seen["round"], seen["next_round_in"]) == ("playing", 1, None)
    waiting = partial(lists.stalled_for, organiser_id=club.organiser.id)
    assert [each.id for each in await node.site.db.read(waiting)] == [club.id]
    assert "2 forfeited games" in (await club.organiser.get(f"/tournaments/{club.id}")).text

    for _click in range(2):
        seen = await club.do("resume")
        assert (seen["paused"], seen["next_round_in"], await club.games()) == (False, 30_000, [])
    assert await node.site.db.read(waiting) == []
    assert seatings(await after_countdown(club, clock)) == seatings(games[2:])
    await club.play_round()
    await club.until(lambda seen: seen["round"] == 2)
    assert (sum((await club.points()).values()), len(await club.games())) == (4, 4)


async def test_a_round_that_fewer_than_half_miss_does_not_pause(sqlite_node, clock):
    club = await evening(sqlite_node, 6)
    for pairing in (await club.games())[:2]:
        await club.settle(pairing)
    seen = await club.after(clock, lambda seen: seen["round"] == 2 or clock.advance(4))
    assert (seen["paused"], len(await club.games())) == (False, 2)


async def test_coming_back_before_the_round_ends_does_not_hide_that_it_was_missed(
    sqlite_node, clock
):
    club = await evening(sqlite_node, 4, format="round-robin")
    played, missed = await club.games()
    await club.open_game(played)
    await club.after(clock, lambda seen: seen["pairings"][1]["points"] or clock.advance(9))
    for player in club.seated(missed):
        await club.do("join", player)
    await club.seated(played)[0].do({"id": played["table"]}, "resign")
    assert (await club.until(lambda seen: seen["paused"]))["round"] == 1


async def test_a_missed_last_round_is_played_after_resume(sqlite_node, clock):
    club = await evening(sqlite_node, 4, rounds=2)
    await club.play_round()
    await club.until(lambda seen: seen["round"] == 2)
    games = await club.games()
    for _attempt in range(2):
        assert (await stalled(club, clock))["status"] == "playing"
        await club.do("resume")
        assert seatings(await after_countdown(club, clock)) == seatings(games)
    seen = await club.play_out()
    assert [each["points"] for each in seen["standings"]] == [2, 1, 1, 0]


async def test_a_corrected_game_is_not_played_again(sqlite_node, clock):
    club = await evening(sqlite_node, 4, rounds=1)
    corrected, other = await club.games()
    await stalled(club, clock)
    await club.do("correct", round=1, player=corrected["players"][0], places=[0, 1])
    await club.do("resume")
    assert seatings(await after_countdown(club, clock)) == seatings([other])


async def test_the_organiser_can_end_a_missed_last_round_with_the_standings(sqlite_node, clock):
    club = await evening(sqlite_node, 4, rounds=2)
    assert (await club.do("keep-forfeits"))["round"] == 1
    await club.play_round()
    await stalled(club, clock)
    for _click in range(2):
        seen = await club.do("keep-forfeits")
        assert seen["status"] == "over"
        assert [each["points"] for each in seen["standings"]] == [1, 1, 0, 0]


@pytest.mark.parametrize(("format", "last"), [("swiss", 1), ("round-robin", 5)])
async def test_once_everyone_has_gone_home_one_answer_ends_it(sqlite_node, clock, format, last):
    club = await evening(sqlite_node, 6, format=format)
    await stalled(club, clock)
    await club.do("keep-forfeits")
    clock.advance(30)
    assert (await club.after(clock, lambda seen: seen["status"] == "over"))["round"] == last


async def test_a_stall_does_not_wait_for_an_organiser_who_is_gone(sqlite_node, clock):
    club = await evening(sqlite_node, 2, rounds=1)
    await stalled(club, clock)
    succeeded(await club.organiser.post("/api/me/deletion", {"password": PASSWORD}))
    club.organiser = sqlite_node.nobody
    seen = await club.after(clock, lambda seen: seen["status"] == "over")
    assert points_and_states(seen) == {(0, "away")}


async def test_a_round_robin_waits_before_a_round_with_no_table(sqlite_node, clock):
    club = await evening(sqlite_node, 3, format="round-robin")
    (pairing,) = await club.games()
    await play_turn(club.seated(pairing)[0], {"id": pairing["table"]})
    absent = pairing["players"][1]
    await club.after(clock, lambda seen: seen["pairings"][0]["points"] or clock.advance(9))
    await club.until(lambda seen: seen["paused"] or seen["round"] == 2)
    await club.play_round()
    seen = await club.until(lambda seen: seen["paused"])
    assert (seen["status"], seen["round"] < 3) == ("playing", True)
    await club.do("resume")
    assert absent in (await after_countdown(club, clock))[0]["players"]


async def test_a_swiss_waits_when_a_no_show_leaves_too_few(sqlite_node, clock):
    club = await evening(sqlite_node, 2, rounds=2)
    (pairing,) = await club.games()
    came, absent = club.seated(pairing)
    await play_turn(came, {"id": pairing["table"]})
    await stalled(club, clock)
    await club.do("keep-forfeits")
    await club.do("join", absent)
    assert [each["round"] for each in await after_countdown(club, clock)] == [2]
    assert await club.points() == {came.id: 1, absent.id: 0}


@pytest.mark.parametrize("forfeit", ["no-show", "resignation"])
async def test_a_forfeit_that_has_a_winner_is_not_played_again(sqlite_node, clock, forfeit):
    club = await evening(sqlite_node, 4, rounds=1)
    won, deserted = await club.games()
    winner, loser = club.seated(won)
    await play_turn(winner, {"id": won["table"]})
    if forfeit == "resignation":
        await loser.do({"id": won["table"]}, "resign")
    await stalled(club, clock)
    await club.do("resume")
    assert seatings(await after_countdown(club, clock)) == seatings([deserted])
    assert (await club.points())[winner.id] == 1


async def test_a_stall_ends_after_two_weeks_without_an_answer(sqlite_node, clock):
    club = await evening(sqlite_node, 2, rounds=1)
    await stalled(club, clock)
    for days, status in (13, "playing"), (1, "over"):
        clock.advance(days * DAY)
        await sqlite_node.site.community.tournaments.director.advance(club.id)
        assert (await club.see())["status"] == status
