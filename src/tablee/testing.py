"""The contract that every game keeps, as pytest tests (extra `testing`).

class TestMyGame(tablee.testing.GameContract):
    game_name = "my-game"
"""

import difflib
import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from tablee.core.errors import IllegalMove
from tablee.core.game import AnyGame, AnyState, Game
from tablee.core.records import replay
from tablee.core.registry import game_class
from tablee.extras import needs_extra

with needs_extra("testing"):
    import pytest
    from hypothesis import HealthCheck, Phase, given, settings
    from hypothesis import strategies as st

__all__ = ["GameContract", "KernelContract"]

Check = Callable[[AnyGame, random.Random], None]


class GameContract:
    """Each test plays seeded random games, under any options and each version of the rules."""

    game_name: ClassVar[str]
    examples: ClassVar[int] = 12
    shows_drawn_cards: ClassVar[bool] = False
    """Set it if, by the rules, others see a card that goes from the deck into a hand."""

    def test_cards_are_conserved(self) -> None:
        self._for_any_game(_cards_are_conserved)

    def test_games_end_and_have_a_move_until_then(self) -> None:
        self._for_any_game(_games_end)

    def test_play_accepts_exactly_the_legal_moves(self) -> None:
        self._for_any_game(_play_accepts_exactly_the_legal_moves)

    def test_typed_moves_forgive_case_and_spaces(self) -> None:
        self._for_any_game(_typed_moves_are_forgiving)

    def test_records_round_trip(self) -> None:
        self._for_any_game(_records_round_trip)

    def test_copies_are_independent(self) -> None:
        self._for_any_game(_copies_are_independent)

    def test_views_are_plain_data(self) -> None:
        self._for_any_game(_views_are_plain_data)

    def test_views_are_equal_when_only_hidden_cards_differ(self) -> None:
        self._for_any_game(_hidden_cards_stay_hidden)

    def test_a_card_drawn_into_a_hand_is_seen_by_nobody_else(self) -> None:
        if self.shows_drawn_cards:
            pytest.skip("the game shows the cards that are drawn")
        self._for_any_game(_drawn_cards_stay_hidden)

    def test_no_optional_method_is_misspelt(self) -> None:
        kind = game_class(self.game_name)
        own = [name for name in set(dir(kind)) - set(dir(Game)) if callable(getattr(kind, name))]
        for hook in "brain", "encoding", "trainer":
            if getattr(kind, hook) is getattr(Game, hook):
                twins = difflib.get_close_matches(hook, own, cutoff=0.8)
                assert not twins, f"{twins[0]}() is never called: did you mean {hook}()?"

    def test_the_layout_names_fields_of_the_view(self) -> None:
        kind = game_class(self.game_name)
        named = {*kind.board_layout.rows, *kind.board_layout.owners, *kind.board_layout.hidden}
        unknown = named - {*kind.view_type.__struct_fields__}
        assert not unknown, f"board_layout names {sorted(unknown)}, which the view does not have"

    def test_a_seat_that_left_never_wins(self) -> None:
        self._for_any_game(_leavers_never_win)

    def _for_any_game(self, check: Check) -> None:
        kind = game_class(self.game_name)
        choices = {option.name: st.sampled_from(option.choices) for option in kind.declared_options}

        @settings(
            max_examples=self.examples,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.fixed_dictionaries({}, optional=choices), st.integers(0, 2**32))
        def run(options: dict[str, Any], seed: int) -> None:
            for version in (kind.rules_version, *kind.older_rules_versions):
                check(kind.from_options(options, version), random.Random(seed))

        run()


class KernelContract:
    """For a game with a kernel: it follows the rules, hides what views hide, and can learn."""

    game_name: ClassVar[str]
    examples: ClassVar[int] = 30

    def test_the_kernel_follows_the_rules_at_every_move_within_bounds(self) -> None:
        # Numba reads this setting once, so the checks need a process of their own.
        done = subprocess.run(
            [sys.executable, "-m", "tablee.ai.checks.kernel", self.game_name, str(self.examples)],
            env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONOPTIMIZE": ""},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


def _random_game(game: AnyGame, rng: random.Random) -> Iterator[AnyState]:
    state = game.new(rng.getrandbits(32))
    yield state
    while state.winners is None:
        assert state.ply < game.max_length(), "the game is longer than max_length()"
        assert state.places() is None, "an unfinished game has places"
        assert state.legal_moves(), "an unfinished game has no legal move"
        state.play(rng.choice(state.legal_moves()))
        yield state


def _some_positions(game: AnyGame, rng: random.Random, count: int = 6) -> list[AnyState]:
    """The opening, the end, and a few positions between them."""
    played = [state.copy() for state in _random_game(game, rng)]
    return [played[0], *rng.choices(played, k=count), played[-1]]


def _all_views(state: AnyState) -> list[Any]:
    return [state.view(seat) for seat in (None, *range(state.game.players))]


def _cards_are_conserved(game: AnyGame, rng: random.Random) -> None:
    deck = sorted(game.deck())
    for state in _random_game(game, rng):
        assert sorted(state.cards()) == deck


def _games_end(game: AnyGame, rng: random.Random) -> None:
    *_earlier, state = _random_game(game, rng)
    assert state.legal_moves() == []
    assert len(state.scores()) == game.players
    assert state.winners
    assert state.winners == sorted(set(state.winners))
    _check_result(state)


def _check_result(state: AnyState) -> None:
    places, ending = state.places(), state.ending
    assert places is not None
    assert len(places) == state.game.players
    ahead = [sum(other < place for other in places) for place in places]
    assert places == ahead, "a place is the number of seats that finished ahead"
    assert ending is not None
    assert ending.reason and str(ending.text)


def _play_accepts_exactly_the_legal_moves(game: AnyGame, rng: random.Random) -> None:
    for state in _some_positions(game, rng):
        legal = [str(move) for move in state.legal_moves()]
        assert len(set(legal)) == len(legal), "a legal move is listed twice"
        assert set(legal) <= set(game.all_moves())
        assert state.view(state.turn).legal == tuple(legal)
        before = state.record(), _all_views(state)
        for move in (*game.all_moves(), "", "no such move"):
            if move in legal:
                state.copy().play(move)
                continue
            with pytest.raises(IllegalMove, match=r"\w"):
                state.play(move)
        assert (state.record(), _all_views(state)) == before, "a refusal changed the state"


def _typed_moves_are_forgiving(game: AnyGame, rng: random.Random) -> None:
    for move in rng.choices(game.all_moves(), k=20):
        for typed in (move, move.upper(), move.lower(), f" {move.replace(' ', '   ')}\t"):
            assert str(game.parse_move(typed)) == move


def _records_round_trip(game: AnyGame, rng: random.Random) -> None:
    for state in _some_positions(game, rng, count=2):
        record = json.loads(json.dumps(state.record()))
        again = replay(record)
        assert again.record() == record
        assert _all_views(again) == _all_views(state)


def _copies_are_independent(game: AnyGame, rng: random.Random) -> None:
    for state in _some_positions(game, rng, count=2):
        before = state.record(), [view.to_dict() for view in _all_views(state)]
        twin = state.copy()
        for _move in range(100):
            if moves := twin.legal_moves():
                twin.play(rng.choice(moves))
        assert (state.record(), [view.to_dict() for view in _all_views(state)]) == before
        for move in twin.record()["moves"][state.ply :]:
            state.play(move)
        assert _all_views(state) == _all_views(twin)


def _views_are_plain_data(game: AnyGame, rng: random.Random) -> None:
    for state in _some_positions(game, rng):
        for view in _all_views(state):
            data = view.to_dict()
            assert json.loads(json.dumps(data)) == data
            assert game.view_from_dict(data) == view


def _hidden_cards_stay_hidden(game: AnyGame, rng: random.Random) -> None:
    for state in _some_positions(game, rng):
        for view in _all_views(state):
            other = game.sample_state(view, rng.getrandbits(32))
            assert Counter(other.cards()) == Counter(game.deck())
            assert other.view(view.seat) == view
            assert other.view(None) == state.view(None)
    # `sample_state` starts from the view, so it would keep whatever the view leaks. Swapping two
    # cards in the shuffle itself shows that some card really is hidden from each seat.
    (order, *_later) = game.new(rng.getrandbits(32)).shuffles
    opening = game.new(0, [order])
    for seat in (None, *range(game.players)):
        swaps = _swaps(order)
        assert any(game.new(0, [other]).view(seat) == opening.view(seat) for other in swaps)


def _drawn_cards_stay_hidden(game: AnyGame, rng: random.Random) -> None:
    *_earlier, last = _random_game(game, rng)
    for number in {0, rng.randrange(len(last.shuffles))}:
        order = last.shuffles[number]
        others = [place for place, card in enumerate(order) if card != order[-1]]
        for place in rng.sample(others, min(len(others), 5)):
            _follow_a_swap(last, number, place, control=others[-1])


def _follow_a_swap(last: AnyState, number: int, place: int, control: int) -> None:
    """Play a game again with one card of a shuffle swapped for its bottom card.

    If the first difference is in one hand, nobody else may see any while the card stays there.
    If it is elsewhere, the card was shown, and must not then be drawn into a hand.
    A third game swaps two cards at the bottom, to tell when the deal has come that far.
    """
    order, earlier = last.shuffles[number], last.shuffles[:number]
    orders = _swapped(order, place), _swapped(order, control), order
    games = [last.game.new(0, [*earlier, each]) for each in orders]
    holder, shown_at = None, None
    for changed, controlled, true in _views_during(number, games, last.view(None).moves):
        if controlled != true:
            return
        if holder is None and changed == true:
            continue
        pairs = list(zip(changed, true, strict=True))
        holders = [one.seat for one, other in pairs if _holds_instead(one, other, order[-1])]
        bottom_drawn = any(_holds_instead(*pair, order[place]) for pair in pairs)
        if not (bottom_drawn or holders) and holder is None:
            shown_at = len(true[0].moves) if shown_at is None else shown_at
            continue
        if bottom_drawn or len(holders) != 1 or holder not in (None, *holders):
            return
        (holder,) = holders
        assert shown_at is None, f"a card that seat {holder} drew could be seen at ply {shown_at}"
        for one, other in pairs:
            leak = f"seat {one.seat} can tell which card seat {holder} drew"
            assert one.seat == holder or one == other, f"{leak}, at ply {len(one.moves)}"


def _views_during(
    number: int, games: Sequence[AnyState], moves: Sequence[str]
) -> Iterator[list[list[Any]]]:
    """Each game's views while this shuffle is the latest, for as long as all accept the moves."""
    for move in moves:
        if len(games[0].shuffles) > number + 1:
            return
        if len(games[0].shuffles) > number:
            yield [_all_views(state) for state in games]
        try:
            for state in games:
                state.play(move)
        except IllegalMove:
            return


def _holds_instead(view: object, other: object, card: str) -> bool:
    mine, theirs = (Counter(getattr(each, "hand", ())) for each in (view, other))
    return mine - theirs == Counter([card]) and mine.total() == theirs.total()


def _swaps(order: tuple[str, ...]) -> Iterator[list[str]]:
    """The order with its last card swapped for each different one."""
    for index, card in enumerate(order):
        if card != order[-1]:
            yield _swapped(order, index)


def _swapped(order: tuple[str, ...], index: int) -> list[str]:
    return [*order[:index], order[-1], *order[index + 1 : -1], order[index]]


def _leavers_never_win(game: AnyGame, rng: random.Random) -> None:
    opening, midway, _end = _some_positions(game, rng, count=1)
    for state in (opening.copy(), midway):
        if state.winners is not None:
            continue
        leavers = rng.sample(range(game.players), rng.randint(1, game.players - 1))
        for leaver in leavers:
            state.leave(leaver)
        stayed = game.players - len(leavers)
        assert (state.winners is not None) == (stayed == 1)
        while state.winners is None:
            state.play(rng.choice(state.legal_moves()))
        _check_result(state)
        places = state.places() or []
        assert {places[leaver] for leaver in leavers} == {stayed}, "those who left tie for last"
        assert not set(leavers) & set(state.winners)
        again = replay(state.record())
        assert (again.places(), again.ending) == (places, state.ending)
