"""Schotten Totten positions, reached by playing the moves that are asked for."""

import tablee
from tablee.games.schotten_totten.cards import DECK


def played(script, hands=("", ""), **options):
    """The state after moves such as `G4@4 R8@4`. `hands` are cards that each seat draws next."""
    moves = [each.split("@") for each in script.split()]
    wanted = [[card for card, _stone in moves[seat::2]] + hands[seat].split() for seat in (0, 1)]
    spare = [card for card in DECK if card not in wanted[0] + wanted[1]]
    dealt = [cards + [spare.pop() for _card in range(27 - len(cards))] for cards in wanted]
    draws = [card for pair in zip(dealt[0][6:], dealt[1][6:], strict=True) for card in pair]
    game = tablee.load("schotten-totten", **options)
    state = game.new(seed=0, shuffles=[[*dealt[0][:6], *dealt[1][:6], *draws]])
    for card, stone in moves:
        state.play(f"play {card} at {stone}")
    return state


def game_by(level, seed, until=None, **options):
    game = tablee.load("schotten-totten", **options)
    state, bot = game.new(seed), tablee.bot(game, level, seed)
    while state.winners is None and not (until and until(state)):
        state.play(bot.choose(state.view(state.turn)))
    return state


def first_position(wanted, **options):
    """The first position of seeded random games at which the mover's view is as wanted."""
    for seed in range(200):
        state = game_by("random", seed, lambda state: wanted(state.view(state.turn)), **options)
        if state.winners is None:
            return state
    raise AssertionError("no game reaches such a position")


def one_stone_is_open(view):
    return len(view.legal) > 1 and len({move[-1] for move in view.legal}) == 1
