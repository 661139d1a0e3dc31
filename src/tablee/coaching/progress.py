"""How a player is getting on: accuracy, commonest mistakes, and the level that suits them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, exists, select

from tablee.ai.bots.levels import LADDER, LEVELS
from tablee.community.results.listings import listings
from tablee.community.social.profiles import finished_games
from tablee.core.game import OTHER
from tablee.core.registry import game_names
from tablee.storage.schema.coaching import accuracies, level_records, mistakes
from tablee.storage.schema.tables import seats, tables

GAMES_CHARTED = 50
MISTAKES_COUNTED = 200
KINDS_SHOWN = 3
GAMES_WEIGHED = 12
STEP = 0.65
"""In log-odds, by how much a level beats the one below."""
USUAL_SKILL, SKILL_SPREAD = LADDER.index("casual"), 1.5


@dataclass(frozen=True)
class PlayerProgress:
    game: str
    accuracies: list[tuple[float, float]]
    """Times and accuracies, oldest first."""
    kinds: list[tuple[str, int]]
    levels: list[Row[Any]]


def progress_of(connection: Connection, player_id: str) -> list[PlayerProgress]:
    found = (_progress(connection, player_id, game) for game in game_names())
    return [each for each in found if each.accuracies or each.kinds or each.levels]


def _progress(connection: Connection, player_id: str, game: str) -> PlayerProgress:
    own = {"player_id": player_id, "game": game}
    charted = select(accuracies).filter_by(**own).order_by(accuracies.c.ended_at.desc())
    points = [(r.ended_at, r.accuracy) for r in connection.execute(charted.limit(GAMES_CHARTED))]
    recent = select(mistakes.c.kind).filter_by(**own).order_by(mistakes.c.ended_at.desc())
    kinds = Counter(connection.scalars(recent.limit(MISTAKES_COUNTED)))
    del kinds[OTHER]
    records = {row.level: row for row in connection.execute(select(level_records).filter_by(**own))}
    levels = [records[level] for level in LEVELS if level in records]
    return PlayerProgress(game, points[::-1], kinds.most_common(KINDS_SHOWN), levels)


def suggested_level(connection: Connection, player_id: str, table_id: str) -> str | None:
    """After one of the player's latest games, if it counts against one level."""
    any_seat = seats.alias()
    stood_in = exists().where(any_seat.c.table_id == tables.c.id, any_seat.c.stand_in)
    counting = finished_games(player_id).where(~tables.c.practice, ~stood_in)
    latest = listings(connection, counting.limit(4 * GAMES_WEIGHED), player_id)
    place = next((place for place, each in enumerate(latest) if each.id == table_id), len(latest))
    results = []
    for table in latest[place:]:
        own = [seat for seat in table.seats if seat.level is None]
        levels = {seat.level for seat in table.seats if seat.level}
        if (
            table.game == latest[place].game
            and len(own) == len(levels) == 1
            and levels <= {*LADDER}
        ):
            results.append((LADDER.index(min(levels)), len(table.seats), bool(own[0].won)))
        elif table.id == table_id:
            return None
    return LADDER[suitable_level(results[:GAMES_WEIGHED])] if results else None


def suitable_level(results: Sequence[tuple[int, int, bool]]) -> int:
    """From each game's level, number of seats and win, the latest first: the likeliest skill."""

    def log_likelihood(skill: int) -> float:
        total = -(((skill - USUAL_SKILL) / SKILL_SPREAD) ** 2) / 2
        for level, players, won in results:
            odds = math.exp(STEP * (skill - level)) / (players - 1)
            total += math.log((odds if won else 1) / (1 + odds))
        return total

    level, _players, won = results[0]
    # Never an easier level after a win, nor a harder one after a loss.
    return max(range(level, len(LADDER)) if won else range(level + 1), key=log_likelihood)
