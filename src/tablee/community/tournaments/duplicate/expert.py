"""What the expert scores on a shared deal, with itself in both seats.

The game is played when someone first asks, by workers that have nothing else to do, and is stored.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from tablee.core.game import AnyGame
from tablee.runtime.fairness import Share
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.schema.tables import shared_deals
from tablee.tables.thinking.bot_service import BotService

GAMES_AT_ONCE = 2
"""On one node. A page asks until it has the scores, so the other deals need no queue."""
IDLE = Share("shared deals", idle=True)


class ExpertGames:
    def __init__(self, db: Database, bots: BotService) -> None:
        self._db = db
        self._bots = bots
        self._background = Background()
        self._playing: set[str] = set()

    async def stop(self) -> None:
        await self._background.stop()

    def can_play(self, game: AnyGame) -> bool:
        return self._bots.pool.can_play(game.name)

    async def scores(self, deal_id: str, game: AnyGame) -> Sequence[int] | None:
        """By seat, or None if they are not known yet. A sealed deal has none."""
        query = select(shared_deals).filter_by(id=deal_id, sealed=False)
        if (deal := await self._db.read(lambda c: c.execute(query).first())) is None:
            return None
        has_room = deal_id not in self._playing and len(self._playing) < GAMES_AT_ONCE
        if deal.expert_scores is None and has_room and self.can_play(game):
            self._playing.add(deal_id)
            self._background.run(self._play(deal_id, game, deal.shuffles))
        scores: list[int] | None = deal.expert_scores
        return scores

    async def _play(self, deal_id: str, game: AnyGame, shuffles: list[list[str]]) -> None:
        def keep(connection: Connection) -> None:
            # Another node may have played it too, and what has been shown must not change.
            unplayed = update(shared_deals).where(shared_deals.c.expert_scores.is_(None))
            connection.execute(unplayed.filter_by(id=deal_id).values(expert_scores=state.scores()))

        try:
            state = game.new(shuffles=shuffles)
            while state.winners is None:
                view = state.view(state.turn)
                choice = await self._bots.move_without_stand_in(game, view, "expert", 0, IDLE)
                if choice is None:
                    return
                state.play(choice.move)
            await self._db.write(keep)
        finally:
            self._playing.discard(deal_id)
