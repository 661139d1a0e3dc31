"""Games with one planted blunder. What counts as one is said by the rules, never by a bot."""

import random

import tablee
from tablee.games.schotten_totten.formations import FormationKind, formation


def locks_out_own_cards(state, move):
    """Lost Cities: play a high card over three or more lower ones that I hold and could play."""
    action, card, *_draw = move.split()
    view = state.view(state.turn)
    if action != "play" or card.endswith("x") or view.deck_size < 16:
        return False
    playable = {other.split()[1] for other in view.legal if other.startswith(f"play {card[0]}")}
    lower = [int(other[1:]) for other in playable if other[1] != "x"]
    lower = [number for number in lower if number < int(card[1:])]
    return len(lower) >= 3 and sum(lower) >= 12


def passes_up_two_crystals(state, move):
    """Time Splicers: go into the Portal when a card in my hand would earn two crystals or more."""
    if move != "portal":
        return False
    for other in state.view(state.turn).legal:
        after = state.copy()
        after.play(other)
        if after.scores()[state.turn] >= state.scores()[state.turn] + 2:
            return True
    return False


def spoils_a_colour_run(state, move):
    """Schotten Totten: make a mere sum of a side that a card in my hand would make a colour run."""
    view = state.view(state.turn)
    if move == "pass" or view.deck_size < 10:
        return False
    side = view.sides[state.turn][int(move[-1]) - 1]
    kinds = {card: formation((*side, card)).kind for card in view.hand if len(side) == 2}
    return (
        FormationKind.COLOUR_RUN in kinds.values() and kinds[move.split()[1]] == FormationKind.SUM
    )


BLUNDERS = {
    "lost-cities": locks_out_own_cards,
    "schotten-totten": spoils_a_colour_run,
    "time-splicers": passes_up_two_crystals,
}


def game_with_a_blunder(game, seed, level="medium"):
    """A finished game and the ply of its blunder, which is None if no chance for one came up."""
    state, bot, planted = game.new(seed), tablee.bot(game, level, seed), None
    while state.winners is None:
        view = state.view(state.turn)
        found = [] if planted is not None else view.legal
        found = [move for move in found if BLUNDERS[game.name](state, move)]
        if found:
            planted = state.ply
        state.play(random.Random(seed).choice(found) if found else bot.choose(view))
    return state, planted
