"""High Tide, for two to four players.

There are two cards of each number from 1 to 9. Each player holds three, and on their turn pours
one into the harbour, then draws. Whoever brings the water to exactly the `wall` scores 2; whoever
pours it over the wall loses 1. Either way, the harbour empties. The game ends with the last card.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from tablee import Game, IllegalMove, State, View
from tablee.authoring import CommonFields, Layout, Option, Shuffler, _

CARDS = tuple(str(number) for number in range(1, 10) for _copy in range(2))
HAND_SIZE = 3


class TideView(View, frozen=True):
    water: int
    poured: tuple[str, ...]
    deck_size: int
    hand_sizes: tuple[int, ...]
    hand: tuple[str, ...]


class TideState(State[str, TideView]):
    def __init__(self, game: "HighTide", shuffler: Shuffler) -> None:
        super().__init__(game, shuffler)
        self.deck = shuffler.shuffle(CARDS)
        self.hands = [self._draw(HAND_SIZE) for _seat in range(game.players)]
        self.poured: list[str] = []
        self.water = 0
        self.points = [0] * game.players

    def scores(self) -> list[int]:
        return self.points.copy()

    def cards(self) -> Iterable[str]:
        return [*self.deck, *self.poured, *(card for hand in self.hands for card in hand)]

    def _draw(self, count: int) -> list[str]:
        drawn, self.deck = self.deck[:count], self.deck[count:]
        return drawn

    def _finished(self) -> bool:
        return len(self.poured) == len(CARDS)

    def _legal_moves(self) -> list[str]:
        return [f"pour {card}" for card in sorted(set(self.hands[self.turn]))]

    def _check(self, move: str) -> None:
        if move not in self._legal_moves():
            raise IllegalMove(_("You don't hold a {card}.", card=move[-1]), "not-in-hand")

    def _apply(self, move: str) -> None:
        card, wall = move[-1], int(self.game.options["wall"])
        self.hands[self.turn].remove(card)
        self.hands[self.turn] += self._draw(1)
        self.poured.append(card)
        self.water += int(card)
        if self.water >= wall:
            self.points[self.turn] += 2 if self.water == wall else -1
            self.water = 0
        self.turn = (self.turn + 1) % self.game.players

    def _view(self, seat: int | None, common: CommonFields) -> TideView:
        return TideView(
            **common,
            water=self.water,
            poured=tuple(self.poured),
            deck_size=len(self.deck),
            hand_sizes=tuple(map(len, self.hands)),
            hand=() if seat is None else tuple(sorted(self.hands[seat])),
        )

    def _unshare(self) -> None:
        self.hands = [hand.copy() for hand in self.hands]
        self.poured = self.poured.copy()
        self.points = self.points.copy()


class HighTide(Game[str, TideView]):
    name = "high-tide"
    title = _("High Tide")
    summary = _("Fill the harbour to the very top of the wall, and not a drop more.")
    view_type = TideView
    player_counts = range(2, 5)
    declared_options = (
        Option("players", 2, player_counts, _("Players")),
        Option("wall", 13, range(10, 21), _("Height of the wall")),
    )
    board_layout = Layout(rows=("hand_sizes",), labels={"hand_sizes": _("Cards")})

    def deck(self) -> Sequence[str]:
        return CARDS

    def all_moves(self) -> Sequence[str]:
        return [f"pour {card}" for card in sorted(set(CARDS))]

    def max_length(self) -> int:
        return len(CARDS)

    def parse_move(self, text: str) -> str:
        move = " ".join(text.lower().split())
        if move not in self.all_moves():
            raise IllegalMove(_("A move reads like “pour 7”."), "notation")
        return move

    def rule_of_thumb(self, view: TideView, move: str) -> float:
        """Reach the wall if you can. Otherwise leave it far off, and never go over."""
        room = int(self.options["wall"]) - view.water - int(move[-1])
        return 100 if room == 0 else room

    def sample_state(self, view: TideView, seed: int) -> TideState:
        state = self._deal(Shuffler(seed))
        state._resume(view)
        state.water, state.poured, state.points = view.water, [*view.poured], [*view.scores]
        state.deck = list((Counter(CARDS) - Counter(view.poured + view.hand)).elements())
        random.Random(seed).shuffle(state.deck)
        state.hands = [
            list(view.hand) if seat == view.seat else state._draw(size)
            for seat, size in enumerate(view.hand_sizes)
        ]
        return state

    def _deal(self, shuffler: Shuffler) -> TideState:
        return TideState(self, shuffler)
