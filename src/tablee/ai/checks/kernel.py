"""A kernel against the readable rules, and its bots and self-play at work.

`tablee.testing` runs this with bounds checks on: python -m tablee.ai.checks.kernel GAME EXAMPLES
"""

import random
import sys

import numpy as np

from tablee.ai.bots.encodings import Encoding
from tablee.ai.bots.levels import LADDER
from tablee.ai.bots.loading import brain_of
from tablee.ai.compiled.decisions import pool_views_of
from tablee.ai.compiled.interfaces import Observations
from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.playouts import random_move_of, random_play_of
from tablee.ai.compiled.vectors import aligned
from tablee.ai.kernel_brain import KernelBrain
from tablee.ai.rng import Words, generator
from tablee.ai.training.trainer import SelfPlayTrainer
from tablee.core.game import AnyGame, AnyState
from tablee.core.registry import game_class
from tablee.core.view import View

PLAYOUTS_A_GAME = 4


def check_game(kit: Kit, game: AnyGame, rng: random.Random) -> None:
    """Play one game on both sets of rules. Raise `AssertionError` at the first difference."""
    finished = game.new(rng.getrandbits(32))
    # Uniform play would seldom make some kinds of move, so each game weights the kinds at random.
    taste = {verb: rng.random() ** 3 for verb in sorted({*map(_verb, game.all_moves())})}
    while legal := finished.view(finished.turn).legal:
        finished.play(rng.choices(legal, [taste[_verb(move)] + 0.01 for move in legal])[0])
    moves, call = finished.view(None).moves, kit.from_python

    readable, dealt, encoding = game.new(shuffles=finished.shuffles), 0, game.encoding()
    # A codec has one of two ways to make its kernel deal the readable game's shuffles.
    stacked, restack = (getattr(kit.codec, name, None) for name in ("stacked", "restack"))
    state = stacked(game, finished.shuffles) if stacked else kit.codec.blank_state(game)
    call(kit.rules.deal)(state)
    playouts_from = {0, *(rng.randrange(len(moves)) for _more in range(PLAYOUTS_A_GAME))}
    for ply in range(len(moves) + 1):
        if restack and len(readable.shuffles) > dealt:
            restack(state, readable.shuffles[-1])
            dealt += 1
        where = f"{game}, ply {ply}"
        _compare(kit, state, readable, where)
        view = readable.view(rng.choice([None, *range(game.players)]))
        # Equal to a function of the view, an information set cannot depend on a hidden card.
        seen = kit.encode(game, view)
        assert _hidden(kit, state, view) == seen.tolist(), f"hide and encode differ: {where}"
        (world,) = _states(kit, 1)
        call(kit.codec.determinize)(seen, world, generator(rng.getrandbits(63)))
        assert _hidden(kit, world, view) == seen.tolist(), f"a determinization misfits: {where}"
        if ply in playouts_from:
            _check_playout(kit, game, world, rng, where)
            _check_bots(kit, readable, where)
            deserted = readable.copy()
            deserted.leave(rng.randrange(game.players))
            if deserted.winners is None:
                _check_bots(kit, deserted, f"{where}, once a seat has left")
        if ply < len(moves):
            if encoding:
                _check_look(encoding, state, readable, where)
            readable.play(moves[ply])
            call(kit.rules.play)(state, kit.codec.move_code(moves[ply]))
    if encoding:
        _check_steps(encoding, game, len(moves), rng)


def _verb(move: str) -> str:
    return move.partition(" ")[0]


def _compare(kit: Kit, state: Words, readable: AnyState, where: str) -> None:
    legal = sorted(map(kit.codec.move_code, readable.view(readable.turn).legal))
    assert kit.legal_moves(state) == legal, f"the legal moves differ: {where}"
    turn, over, scores, places = _result(kit, state, readable.game)
    assert over == (readable.winners is not None), f"only one game is over: {where}"
    assert over or turn == readable.turn, f"the turn differs: {where}"
    assert scores == readable.scores(), f"the scores differ: {where}"
    assert not over or places == readable.places(), f"the places differ: {where}"


def _check_playout(kit: Kit, game: AnyGame, world: Words, rng: random.Random, where: str) -> None:
    """Random play, which may be a tuned loop, is played again on the plain kernel."""
    call, played, log = kit.from_python, world.copy(), np.zeros(game.max_length(), np.int64)
    legal, picker = np.zeros(kit.rules.MAX_MOVES, np.int64), generator(rng.getrandbits(63))
    random_move = call(random_move_of(kit), "playouts")
    picks = {random_move(world, picker, legal) for _pick in range(20 * len(legal))}
    assert sorted(picks) == kit.legal_moves(world), f"random moves are not the legal ones: {where}"
    count = call(random_play_of(kit), "playouts")(played, picker, legal, log)
    for move in log[:count].tolist():
        assert move in kit.legal_moves(world), f"random play made an illegal move: after {where}"
        call(kit.rules.play)(world, move)
    _turn, over, scores, _places = _result(kit, world, game)
    assert over, f"random play stopped early: after {where}"
    assert scores == _result(kit, played, game)[2], f"random play scored wrongly: after {where}"


def _check_bots(kit: Kit, readable: AnyState, where: str) -> None:
    """Run all the compiled code that plays, so that the bounds checks catch any bad index."""
    game, call, brain = readable.game, kit.from_python, brain_of(readable.game)
    views = [readable.view(seat) for seat in range(game.players)]
    each, (pooled, world) = np.array([kit.encode(game, v) for v in views]), _states(kit, 2)
    call(pool_views_of(kit))(each, pooled)
    call(kit.codec.determinize)(pooled, world, generator(0))
    kept = [_hidden(kit, world, view) for view in views]
    assert kept == each.tolist(), f"the seats' information sets cannot be pooled: {where}"
    for level in LADDER:
        move = brain.choose(views[readable.turn], level, 0, 0.02)
        assert move in views[readable.turn].legal, f"{level} made an illegal move: {where}"
    assert np.isfinite(brain.chances(views)).all(), f"a chance is not a number: {where}"


def _check_look(encoding: Encoding, state: Words, readable: AnyState, where: str) -> None:
    """A batch reads the true state, and must show no more than the mover's view does."""
    view, moves = readable.view(readable.turn), readable.game.all_moves()
    shown, actions = _look(encoding, readable.game, state[None])
    assert (shown == encoding.observe(view)).all(), f"a batch sees more than a view: {where}"
    assert np.abs(shown).max() <= 1, f"an observation is past 1: {where}"
    assert {moves[action] for action in actions} == {*view.legal}, f"the mask differs: {where}"


def _check_steps(encoding: Encoding, game: AnyGame, steps: int, rng: random.Random) -> None:
    """Step a batch of one, so that the bounds checks catch any bad index."""
    rows, done = encoding.start(1, rng.getrandbits(32)), np.zeros(1, np.bool_)
    for _step in range(steps):
        actions = _look(encoding, game, rows)[1]
        scores = np.zeros((1, game.players), np.int32)
        encoding.step(rows, np.array([rng.choice(actions)]), done, scores)


def _look(encoding: Encoding, game: AnyGame, rows: Words) -> tuple[Observations, list[int]]:
    """The observation and the legal actions of a batch of one."""
    shown = np.zeros((1, encoding.observation_size), np.float32)
    mask = np.ones((1, len(game.all_moves())), np.int8)
    encoding.look(rows, np.zeros(1, np.int8), shown, mask)
    return shown[0], np.flatnonzero(mask).tolist()


def _states(kit: Kit, count: int) -> Words:
    return np.zeros((count, kit.rules.SIZE), np.int64)


def _result(kit: Kit, state: Words, game: AnyGame) -> tuple[int, bool, list[int], list[int]]:
    call, rules, seats = kit.from_python, kit.rules, range(game.players)
    assert call(rules.players)(state) == game.players, f"the number of players differs: {game}"
    scores = [call(rules.score_of)(state, seat) for seat in seats]
    places = [call(rules.place_of)(state, seat) for seat in seats]
    return call(rules.turn)(state), call(rules.is_over)(state), scores, places


def _hidden(kit: Kit, state: Words, view: View) -> list[int]:
    seen = np.full(kit.rules.SIZE, -7)
    kit.from_python(kit.codec.hide)(state, -1 if view.seat is None else view.seat, seen)
    cells: list[int] = seen.tolist()
    return cells


def check_self_play(trainer: SelfPlayTrainer) -> None:
    """The first games of a training run give samples to learn from."""
    net = aligned(trainer.network.initial(np.random.default_rng(0)))
    samples, order = trainer.sample(net, 0, 0.0)
    assert len(order), "self-play gives no sample to learn from"
    assert np.isfinite(samples.labels[order]).all(), "a training target is not a finite number"


def main(name: str, examples: int) -> None:
    kind, rng = game_class(name), random.Random(0)
    for example in range(examples):
        options = {each.name: rng.choice(each.choices) for each in kind.declared_options}
        version = rng.choice([kind.rules_version, *kind.older_rules_versions])
        game = kind.from_options(options, version) if example else kind()
        brain = brain_of(game)
        assert isinstance(brain, KernelBrain), "the game's brain is not a KernelBrain"
        check_game(brain.kit, game, rng)
        if not example:
            check_self_play(brain.trainer(0))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
