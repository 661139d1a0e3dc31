"""Whatever people do at a table, its log gives the same table back."""

import random

import pytest
from msgspec.structs import asdict

import tablee
from tablee.runtime.refusals import Refusal
from tablee.tables.model import fold, setups
from tablee.tables.model.events import Moved, Opened, Setup, read_event, write_event
from tablee.tables.model.pace import Pace
from tablee.tables.model.referee import assists, leaving, seating
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table


def decide(table, chance, now):
    player, seat = chance.choice("abcd"), chance.randrange(len(table.seats))
    if fallen := leaving.timeout(table, now):
        return fallen
    if table.status == "waiting":
        return chance.choice(
            [
                lambda: seating.join(table, player),
                lambda: leaving.leave(table, chance.choice("bcd")),
                lambda: seating.seat_bot(table, player, seat, "easy"),
                lambda: seating.start(table, player),
            ]
        )()
    if chance.random() < (0.2 if table.takeback else 0.85):
        return Moved(str(chance.choice(table.position.legal_moves())))
    if chance.random() < 0.02:
        return leaving.resign(table, player)
    return chance.choice(
        [
            lambda: assists.take_back(table, player, chance.random() < 0.9),
            lambda: assists.hint(table, player),
            lambda: assists.lend(table, player, seat, set(), now),
            lambda: assists.reclaim(table, player),
        ]
    )()


def play(setup, chance):
    """The last table, and the stored events that led to it."""
    event = Opened(setups.checked(setup))
    table, now = fold.apply(Table.blank("id", event.setup), event, 0.0), 0.0
    stored = [write_event(event)]
    while table.status in ("waiting", "playing") and table.version < 600:
        now = round(now + chance.uniform(0, 3), 3)
        try:
            event = decide(table, chance, now)
        except Refusal:
            continue
        if event:
            before, unchanged = table, essence(table)
            table = fold.apply(table, event, now)
            assert essence(before) == unchanged
            stored.append(write_event(event))
    return table, stored


def essence(table):
    return asdict(table) | {"state": table.state and table.state.record()}


def check_replay(table, stored, chance):
    events = [read_event(data) for data in stored]
    cut = chance.randrange(1, len(events) + 1)
    loaded = fold.apply_stored(Table.blank("id", events[0].setup), events[:cut])
    loaded = fold.apply_stored(loaded, events[cut:])
    assert essence(loaded) == essence(table)
    if table.status == "over":
        assert tablee.replay(table.position.record()).winners == table.position.winners


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("game", "count", "options"), [("lost-cities", 2, {"rounds": 3}), ("time-splicers", 4, {})]
)
def test_the_log_gives_back_the_table(game, count, options, seed):
    chance = random.Random(seed)
    seats = (Seat("human", "a"), *[Seat("open")] * (count - 1))
    pace = chance.choice([None, Pace(bank=90, increment=1), Pace(days=1)])
    table, stored = play(Setup("chosen", game, seats, options, host="a", pace=pace), chance)
    check_replay(table, stored, chance)
    if table.status == "over":
        # A seat that left may be refused, and a winner's never has.
        stayer = table.position.winners[0]
        again = setups.retry(table, "a", chance.randrange(table.ply), stayer, "easy")
        check_replay(*play(again, chance), chance)
