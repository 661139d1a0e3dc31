"""Evenings that go wrong. None of it stalls a round."""

import csv

import pytest

from tests.support.servers.community import PASSWORD, accounts, bot_of, operator, read, relate
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn
from tests.support.servers.tournaments import evening, points_and_states


def state_of(seen, player):
    return next(each["state"] for each in seen["standings"] if each["id"] == player.id)


def paired_in(seen, round):
    return {id for each in seen["pairings"] if each["round"] == round for id in each["players"]}


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_no_show_forfeits_and_sits_out_until_they_return(node, clock, seat):
    club = await evening(node, rated=True, rounds=3)
    await club.enter(*await accounts(node, "Ada", "Ben", "Cy"))
    await club.do("start")
    (pairing,) = await club.games()
    table, absent = {"id": pairing["table"]}, club.seated(pairing)[seat]
    if seat:
        await play_turn(club.seated(pairing)[0], table)
    else:
        await club.seated(pairing)[1].see(table)
    clock.advance(59)
    await node.site.community.tournaments.director.advance(club.id)
    assert await club.games() == [pairing]

    seen = await club.after(clock, lambda seen: seen["round"] == 2)
    assert (seen["pairings"][0]["state"], seen["pairings"][0]["points"][seat]) == ("forfeit", 0)
    assert (state_of(seen, absent), absent.id in paired_in(seen, 2)) == ("away", False)
    assert (await absent.see(table))["seats"][seat]["cause"] == "no-show"
    assert (await read(absent, f"/api/tables/{table['id']}/ratings"))["changes"] == []

    await club.do("join", absent)
    assert absent.id in paired_in(await club.play_out(), 3)


async def test_resigning_before_a_move_is_a_forfeit_but_no_absence(sqlite_node):
    club = await evening(sqlite_node, rated=True, rounds=2)
    await club.enter(*await accounts(sqlite_node, "Ada", "Ben"))
    await club.do("start")
    (pairing,) = await club.games()
    await club.seated(pairing)[0].see({"id": pairing["table"]})
    await club.seated(pairing)[0].do({"id": pairing["table"]}, "resign")
    seen = await club.until(lambda seen: seen["round"] == 2)
    assert (seen["pairings"][0]["state"], seen["pairings"][0]["points"]) == ("forfeit", [0, 1])
    assert points_and_states(seen) == {(0, "in"), (1, "in")}


async def test_the_last_round_offers_no_later_one(sqlite_node):
    club = await evening(sqlite_node, 2, rounds=2)
    player, path = next(iter(club.players.values())), f"/tournaments/{club.id}"
    assert "data-may-return" in (await player.get(path)).text
    await club.play_round()
    await club.until(lambda seen: seen["round"] == 2)
    page = (await player.get(path)).text
    assert "Withdraw" in page and "data-may-return" not in page


async def test_an_organiser_cannot_escape_a_rated_loss(sqlite_node):
    club = await evening(sqlite_node, rated=True)
    await club.enter(club.organiser, *await accounts(sqlite_node, "Ada"))
    await club.do("start")
    (pairing,) = await club.games()
    await club.open_game(pairing)
    removal = await club.attempt("remove", player=list(club.players)[1])
    assert refusal(removal) == (409, "own-opponent")
    await club.do("cancel")
    await club.organiser.do({"id": pairing["table"]}, "resign")
    assert (
        len((await read(club.organiser, f"/api/tables/{pairing['table']}/ratings"))["changes"]) == 2
    )


async def test_whoever_was_banned_at_the_start_can_enter_once_it_is_lifted(sqlite_node):
    club = await evening(sqlite_node, 3, start=False, rounds=2)
    player = next(iter(club.players.values()))
    await operator(sqlite_node).ban(player.id)
    assert len((await club.do("start"))["standings"]) == 2
    await operator(sqlite_node).unban(player.id)
    assert state_of(await club.do("join", player), player) == "in"


async def test_a_player_who_is_there_may_think_over_their_first_move(sqlite_node, clock):
    club = await evening(sqlite_node, 2)
    (pairing,) = await club.games()
    for _look in range(4):
        clock.advance(40)
        await club.seated(pairing)[0].see({"id": pairing["table"]})
        await sqlite_node.site.community.tournaments.director.advance(club.id)
    assert await club.games() == [pairing]


async def test_by_correspondence_a_no_show_has_their_days_and_the_other_need_not_come(
    sqlite_node, clock
):
    club = await evening(sqlite_node, 2, pace={"days": 1})
    (pairing,) = await club.games()
    clock.advance(86_000)
    await sqlite_node.site.community.tournaments.director.advance(club.id)
    assert await club.games() == [pairing]
    clock.advance(400)
    seen = await club.after(clock, lambda seen: seen["status"] == "over")
    assert [state_of(seen, each) for each in club.seated(pairing)] == ["away", "in"]
    assert seen["pairings"][0]["points"] == [0, 1]


async def test_at_a_larger_table_the_others_play_on_without_a_no_show(sqlite_node, clock):
    club = await evening(sqlite_node, 3, game="time-splicers", players=3)
    (pairing,) = await club.games()
    absent, winner, loser = club.seated(pairing)
    clock.advance(60)
    await club.after(clock, lambda seen: state_of(seen, absent) == "away")
    await club.do("join", absent)
    await loser.do({"id": pairing["table"]}, "resign")
    seen = await club.until(lambda seen: seen["round"] == 2)
    assert (await club.points())[winner.id] == 1
    assert absent.id in paired_in(seen, 2)


async def test_a_no_show_has_forfeited_even_where_the_others_played(sqlite_node, clock):
    club = await evening(sqlite_node, 3, game="time-splicers", players=3, rounds=1)
    (pairing,) = await club.games()
    *present, absent = club.seated(pairing)
    for player in present:
        await play_turn(player, {"id": pairing["table"]})
    await club.after(clock, lambda seen: state_of(seen, absent) == "away" or clock.advance(9))
    await present[1].do({"id": pairing["table"]}, "resign")
    seen = await club.until(lambda seen: seen["status"] == "over")
    assert seen["pairings"][0]["state"] == "played"
    # They met a dummy with their own ¼ point, and not the winner's whole one.
    buchholz = {each["id"]: each["tie_breaks"][0] for each in seen["standings"]}
    assert (buchholz[absent.id], buchholz[present[1].id]) == (0.25, (1 + 0.25) / 2)


async def test_people_come_late_and_withdraw(sqlite_node):
    club = await evening(sqlite_node, 5, start=False)
    early, leaver, *_others = club.players.values()
    assert len((await club.do("leave", early))["standings"]) == 4
    await club.do("start")
    await club.enter(late := await sqlite_node.guest("Late"))
    seen = await club.do("leave", leaver)
    assert (state_of(seen, leaver), len(await club.games())) == ("withdrawn", 1)
    seen = await club.play_out()
    assert late.id in paired_in(seen, 2) - paired_in(seen, 1)
    assert leaver.id not in paired_in(seen, 2) | paired_in(seen, 3)
    assert (await club.points())[leaver.id] == 0


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
async def test_a_ban_and_a_deletion_lose_their_games_and_keep_their_lines(node, format):
    club = await evening(node, 6, format=format)
    first, second, _third = await club.games()
    banned, deleted = club.seated(first)[0], club.seated(second)[1]
    await operator(node).ban(banned.id)
    succeeded(await deleted.post("/api/me/deletion", {}))
    seen = await club.play_out()
    for player in banned, deleted:
        assert (state_of(seen, player), (await club.points())[player.id]) == ("gone", 0)
    assert deleted.name not in str(seen)
    assert "Deleted player" in (await club.organiser.get(f"/tournaments/{club.id}")).text
    if format == "round-robin":
        assert sum((await club.points()).values()) == 14


async def test_the_spreadsheet_says_what_its_figures_do_not(sqlite_node):
    club = await evening(sqlite_node, 5, rounds=1)
    forfeited, corrected = await club.games()
    await club.do("remove", player=forfeited["players"][0])
    await club.play_out()
    await club.do("correct", round=1, player=corrected["players"][0], places=None)
    await operator(sqlite_node).ban(forfeited["players"][0])
    file = await club.organiser.get(f"/tournaments/{club.id}/standings.csv")
    rows = csv.DictReader(file.content.decode("utf-8-sig").splitlines())
    assert sorted((row["Points in round 1"], row["Notes"]) for row in rows) == [
        ("0", "Forfeit (round 1) · Removed"),
        ("0.5", "Corrected by the organiser (round 1)"),
        ("0.5", "Corrected by the organiser (round 1)"),
        ("1", ""),
        ("1", "Bye (round 1)"),
    ]


async def test_a_swiss_ends_when_too_few_are_left(sqlite_node):
    club = await evening(sqlite_node, 2, rounds=5)
    await club.do("leave", next(iter(club.players.values())))
    assert (await club.until(lambda seen: seen["status"] == "over"))["round"] == 1


async def test_players_who_block_each_other_are_kept_apart_or_else_play(sqlite_node):
    club = await evening(sqlite_node, 4, start=False, rounds=3)
    ada, ben, *_others = club.players.values()
    await relate(ada, "block", ben)
    await club.do("start")
    pairings = (await club.play_out())["pairings"]
    # They meet once, and only when others would otherwise have to meet again.
    assert len({frozenset(each["players"]) for each in pairings}) == 6
    assert all({ada.id, ben.id} != set(each["players"]) for each in pairings if each["round"] == 1)

    for format in "swiss", "round-robin":
        duel = await evening(sqlite_node, organiser=club.organiser, format=format)
        await duel.enter(ada, ben)
        seen = await duel.do("start")
        assert [each["state"] for each in seen["pairings"]] == ["playing"]
        await duel.play_out()
        assert await duel.points() == {ada.id: 1, ben.id: 0}


async def test_two_who_block_each_other_share_the_only_large_table(sqlite_node):
    club = await evening(sqlite_node, 4, start=False, game="time-splicers", players=4)
    ada, ben, *_others = club.players.values()
    await relate(ada, "block", ben)
    (pairing,) = (await club.do("start"))["pairings"]
    assert (pairing["state"], set(pairing["players"])) == ("playing", set(club.players))


async def rated_table_with_kin(node, others, **plan):
    """Its first two players are an account and its bot, who cannot share a rated table."""
    club = await evening(node, game="time-splicers", players=2 + len(others), rated=True, **plan)
    await club.enter(club.organiser, await bot_of(club.organiser, "Junior"))
    await club.enter(*await accounts(node, *others))
    await club.do("start")
    return club


async def test_at_a_larger_rated_table_only_an_account_and_its_bot_are_void(sqlite_node):
    club = await rated_table_with_kin(sqlite_node, ["Ada", "Ben"])
    olga, junior, *others = club.players
    assert {each["state"]: set(each["players"]) for each in (await club.see())["pairings"]} == {
        "void": {olga, junior},
        "playing": set(others),
    }


async def test_three_of_whom_two_cannot_meet_share_the_byes_and_play(sqlite_node):
    club = await rated_table_with_kin(sqlite_node, ["Cy"], rounds=3)
    olga, junior, cy = club.players
    pairings = (await club.play_out())["pairings"]
    assert sorted((each["state"], sorted(each["players"])) for each in pairings) == sorted(
        [("bye", [each]) for each in (olga, junior, cy)]
        + [("played", sorted([each, cy])) for each in (olga, junior)]
        + [("void", sorted([olga, junior]))]
    )


async def test_an_organiser_cannot_remove_their_bots_opponent(sqlite_node):
    club = await evening(sqlite_node)
    ada = await sqlite_node.guest("Ada")
    await club.enter(ada, await bot_of(club.organiser, "Junior"))
    await club.do("start")
    assert refusal(await club.attempt("remove", player=ada.id)) == (409, "own-opponent")


async def test_an_account_is_not_rated_against_its_own_bot(sqlite_node):
    club = await evening(sqlite_node, rated=True)
    await club.enter(club.organiser, await bot_of(club.organiser, "Junior"))
    assert (await club.do("start"))["pairings"][0]["state"] == "void"


async def test_a_pause_holds_the_next_round_and_resuming_starts_it(sqlite_node, clock):
    club = await evening(sqlite_node, 4, pause=300)
    await club.do("pause")
    await club.play_round()
    await club.do("pause")
    clock.advance(400)
    seen = await club.do("pause")
    assert (seen["round"], seen["paused"], seen["next_round_in"]) == (1, True, None)
    assert (await club.do("resume"))["round"] == 2
    await club.play_round()
    await club.until(lambda seen: seen["next_round_in"])
    assert (await club.do("resume"))["round"] == 3


async def test_a_tournament_does_not_wait_for_an_organiser_who_is_gone(sqlite_node, clock):
    paused = await evening(sqlite_node, 4)
    waiting = await evening(sqlite_node, organiser=paused.organiser)
    await paused.do("pause")
    await paused.play_round()
    succeeded(await paused.organiser.post("/api/me/deletion", {"password": PASSWORD}))
    paused.organiser = waiting.organiser = sqlite_node.nobody
    await paused.after(clock, lambda seen: seen["round"] == 2)
    await waiting.after(clock, lambda seen: seen["status"] == "cancelled")


async def test_whoever_is_removed_forfeits_unrated_and_cannot_return(sqlite_node):
    club = await evening(sqlite_node, rated=True)
    ada, ben, cy = await accounts(sqlite_node, "Ada", "Ben", "Cy")
    await club.enter(ada, ben, cy)
    assert len((await club.do("remove", player=cy.id))["standings"]) == 2
    await club.do("start")
    (pairing,) = await club.games()
    await club.open_game(pairing)
    await club.do("remove", player=ada.id)
    assert await club.points() == {ada.id: 0, ben.id: 1}
    assert (await read(ada, f"/api/tables/{pairing['table']}/ratings"))["changes"] == []
    other = await evening(sqlite_node, organiser=club.organiser)
    await other.enter(cy)
    await other.do("remove", player=cy.id)
    await other.do("leave", cy)
    assert refusal(await other.attempt("join", cy)) == (403, "removed")


async def test_a_correction_shows_and_moves_the_places(node):
    club = await evening(node, 2)
    winner, loser = club.players.values()
    (pairing,) = await club.games()
    places = [int(id == winner.id) for id in pairing["players"]]
    wish = {"round": 1, "player": winner.id, "places": places}
    assert refusal(await club.attempt("correct", **wish)) == (409, "not-over")
    played = (await club.play_out())["pairings"][0]["points"]
    assert refusal(await club.attempt("correct", **wish | {"places": [0]})) == (422, "bad-places")

    seen = await club.do("correct", **wish)
    assert (seen["standings"][0]["id"], seen["pairings"][0]["points_before"]) == (loser.id, played)
    assert "Corrected by the organiser" in (await node.nobody.get(f"/tournaments/{club.id}")).text
    assert "medal place-1" in (await node.nobody.get(f"/players/{loser.id}")).text
    seen = await club.do("correct", **wish | {"places": places[::-1]})
    assert seen["pairings"][0]["points_before"] is None


async def test_cancelling_calls_the_games_off(sqlite_node):
    club = await evening(sqlite_node, 2)
    (pairing,) = await club.games()
    assert (await club.do("cancel"))["status"] == "cancelled"
    assert (await club.organiser.see({"id": pairing["table"]}))["status"] == "aborted"
    assert refusal(await club.attempt("resume")) == (409, "tournament-over")


async def test_a_table_that_a_moderator_closes_is_void(sqlite_node):
    club = await evening(sqlite_node, 2)
    await operator(sqlite_node).close_table((await club.games())[0]["table"])
    await club.until(lambda seen: seen["status"] == "over")
    assert list((await club.points()).values()) == [0.5, 0.5]


async def test_a_guest_who_has_entered_is_not_swept_away(sqlite_node, clock):
    club = await evening(sqlite_node, 1, start=False)
    sweeper = sqlite_node.site.community.sweeper
    await sweeper.note_visits()
    clock.step(40 * 86_400)
    await sweeper.sweep()
    assert len((await club.do("cancel"))["standings"]) == 1
    clock.step(40 * 86_400)
    await sweeper.sweep()
    assert refusal(await club.organiser.get(club.path)) == (404, "no-such-tournament")
