"""The traveller: every table's result, where two games parted, and the expert's score."""

import html
import re

import pytest

import tablee
from tablee.tables.thinking.bot_service import BotMove
from tests.support.servers.duplicate import play_out
from tests.support.servers.site import refusal
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually


async def words(reader, club, query=""):
    page = await reader.get(f"/parts/tournaments/{club.id}/traveller{query}")
    assert page.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.text)).replace("−", "-").split())


def margin(state, seat=0):
    return state.scores()[seat] - state.scores()[1 - seat]


@pytest.mark.parametrize("seat", [0, 1])
async def test_it_lists_the_tables_from_the_best_for_the_readers_seat(sqlite_node, seat):
    club = await evening(sqlite_node, 8, duplicate=True, rounds=1)
    *games, resigned = await club.games()
    played = [(game, await play_out(sqlite_node, game)) for game in games]
    played.sort(key=lambda each: -margin(each[1], seat))
    reader = club.seated(played[-1][0])[seat]
    assert await words(reader, club) == "This deal is secret until all have played it."
    await club.settle(resigned)

    page = await words(reader, club)
    lines = [
        f"{club.seated(game)[seat].name} {state.scores()[seat]} {margin(state, seat):+} {points}"
        for (game, state), points in zip(played, "1½0", strict=True)
    ]
    assert re.search(".*".join(map(re.escape, [*lines, "Not compared"])), page), page
    assert "2 other players held your cards. 2 did better." in page
    best, second = (club.seated(game)[seat].name for game, _state in played[:2])
    assert f"With your cards, {best} had" in page
    other = await words(reader, club, f"?table={played[1][0]['number']}")
    assert f"With your cards, {second} had" in other
    assert "Nobody did better." in await words(club.seated(played[0][0])[seat], club)
    assert "not played to its end" in await words(club.seated(resigned)[seat], club)
    assert "Your game" not in await words(sqlite_node.nobody, club)


@pytest.mark.parametrize("by_opponent", [False, True])
async def test_it_names_the_move_at_which_two_games_parted(sqlite_node, by_opponent):
    """Both tables begin with the same four moves, and then the first seat plays or discards."""
    club = await evening(sqlite_node, 4, duplicate=True, rounds=1)
    games, states, fifth = await club.games(), [], []
    for game, verb in zip(games, ("play", "discard"), strict=True):
        table, players = {"id": game["table"]}, club.seated(game)
        for ply in range(5):
            card = (await players[ply % 2].see(table))["view"]["hand"][0]
            move = f"{verb if ply == 4 else 'discard'} {card} draw deck"
            await players[ply % 2].move(table, move)
        fifth.append(str(tablee.load("lost-cities").describe(move)))
        states.append(await play_out(sqlite_node, game))
    seat = int(by_opponent)
    worse = min(range(2), key=lambda number: margin(states[number], seat))

    page = await words(club.seated(games[worse])[seat], club)
    who = "your opponent" if by_opponent else "in the same position, you"
    rival = club.seated(games[1 - worse])[0].name
    assert f"At move 5, {who} played differently." in page
    assert f"{fifth[worse]} {rival} {fifth[1 - worse]}" in page
    assert ("Your own first different move" in page) == by_opponent


async def test_the_expert_plays_the_deal_once_and_from_views_alone(sqlite_node, monkeypatch):
    club = await evening(sqlite_node, 4, duplicate=True, rounds=1)
    games = await club.games()
    (shuffles,) = {(await play_out(sqlite_node, game)).shuffles for game in games}
    reader = club.seated(games[0])[1]
    assert "this site’s bots are not running" in await words(reader, club)

    bots, asked = sqlite_node.site.bot_service, []

    async def first_legal_move(_game, view, level, _seed, share):
        asked.append((view.seat, level, share.idle))
        return BotMove(view.legal[0])

    monkeypatch.setattr(bots.pool, "is_warm", lambda _game: True)
    monkeypatch.setattr(bots, "move_without_stand_in", first_legal_move)
    state = tablee.load("lost-cities", draws="own-end").new(shuffles=shuffles)
    while state.winners is None:
        state.play(state.legal_moves()[0])

    async def shown():
        return f"The expert’s margin in your seat {margin(state, 1):+}" in await words(reader, club)

    await eventually(shown)
    assert f"Expert {state.scores()[1]} {margin(state, 1):+} Expert" in await words(reader, club)
    assert asked == [(ply % 2, "expert", True) for ply in range(state.ply)]


async def test_an_ordinary_tournament_has_none(sqlite_node):
    club = await evening(sqlite_node, 2)
    answer = await club.organiser.get(f"/parts/tournaments/{club.id}/traveller")
    assert refusal(answer) == (404, "no-traveller")
