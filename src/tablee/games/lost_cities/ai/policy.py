"""The kit's search, with beliefs about what the other player holds."""

import math

from tablee.ai.compiled.afterstates import LEAD, Level, Workspace
from tablee.ai.compiled.policy import Policy, Scope
from tablee.ai.compiled.vectors import Blocks, copy_cells
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, bits, deal_by_odds
from tablee.games.lost_cities.ai import afterstates, endgame, levels, network
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import RANKS, copies
from tablee.games.lost_cities.ai.features import after, colour_of, describe_colour, describe_context
from tablee.games.lost_cities.ai.kernel import card_in, pack_hand, play_in_round, raise_bottom_card
from tablee.games.lost_cities.ai.network import (
    BELIEF,
    CARDS,
    HIDDEN,
    LUCK,
    PART,
    POINTS,
    SPARE,
    SUM,
)
from tablee.games.lost_cities.cards import HAND_SIZE

ENDGAME = 12
"""From this size of deck down, rollouts are longer, and usually reach the end of the round."""


@inline
def prepare(net: Blocks, seen: Words, workspace: Workspace) -> None:
    """List the hidden cards, with the odds that each is in the other hand."""
    work, inputs, own, count = workspace.work, workspace.inputs, workspace.own, 0
    afterstates.embed_position(net, seen, work, inputs)
    for colour in range(seen[at.COLOURS]):
        cards = colour_of(seen, colour)
        describe_colour(cards, seen[at.BONUS_LENGTH], inputs)
        network.embed(net, work, inputs, HIDDEN, CARDS, PART)
        for rank in range(RANKS):
            for copy in range(copies(cards.known + cards.unseen, rank)):
                is_known = copy < copies(cards.known, rank)
                own.hidden[count] = (colour << 4) | rank
                own.odds[count] = (
                    endgame.SURELY_HELD if is_known else math.exp(work[PART, BELIEF + rank])
                )
                count += 1


@inline
def scope(seen: Words, workspace: Workspace, favourite: int) -> Scope:
    """The network errs by about 2 points. Longer rollouts gain less than their noise costs."""
    lead, spread = workspace.values[favourite, LEAD], workspace.own.spreads[favourite]
    gap = afterstates.utility(seen, lead + 1, spread) - afterstates.utility(seen, lead - 1, spread)
    if seen[at.DECK_SIZE] > ENDGAME:
        return Scope(gap, 0.85, 4)
    # With few cards to come, outcomes are lumpy, and a smooth curve fits them badly.
    return Scope(min(gap, 0.08) + 0.005, 1.0, 8)


@inline
def determinize(seen: Words, world: Words, workspace: Workspace, level: Level, rng: Words) -> Level:
    _spreads, hidden, odds, keys = workspace.own
    copy_cells(seen, world, at.DECK)
    world[at.RNG], cards, deck = bits(rng), world[at.DECK :], seen[at.DECK_SIZE]
    copy_cells(hidden, cards, deck + HAND_SIZE)
    deal_by_odds(rng, cards[: deck + HAND_SIZE], odds, keys, HAND_SIZE)
    world[at.HANDS + 1 - seen[at.TURN]] = pack_hand(cards, deck)
    return level


@helper
def advance(state: Words, move: int, searcher: int) -> None:
    """The other player draws from the bottom of the deck, which is as random as its top.

    So each side gets the same cards in every rollout, even after a draw from a pile.
    """
    if state[at.TURN] != searcher and move >> 8 == 0:
        raise_bottom_card(state)
    play_in_round(state, move)


@helper
def luck(
    net: Blocks, seen: Words, state: Words, workspace: Workspace, move: int, chance: float
) -> tuple[float, float]:
    """By the network's head for it: the card drawn, less the mean of all that were in the deck."""
    seat, deck, work, inputs = seen[at.TURN], seen[at.DECK_SIZE], workspace.work, workspace.inputs
    if move >> 8 or deck <= 2:  # The last two cards come too late to be played.
        return 0.0, 0.0
    describe_context(seen, inputs)
    network.set_context(net, work, inputs, 1, SUM)
    for colour in range(seen[at.COLOURS]):
        describe_colour(after(colour_of(seen, colour), colour, move), seen[at.BONUS_LENGTH], inputs)
        network.embed(net, work, inputs, HIDDEN, CARDS, SPARE + colour)
    drawn = move & 0x7F
    for slot in range(HAND_SIZE):
        drawn += card_in(state[at.HANDS + seat], slot) - card_in(seen[at.HANDS + seat], slot)
    worth, points = work[SPARE + (drawn >> 4), LUCK + (drawn & 15)], 0.0
    for card in state[at.DECK : at.DECK + deck - 1]:
        points += POINTS * (worth - work[SPARE + (card >> 4), LUCK + (card & 15)]) / deck
    # The slope of `win_chance`, with the spread that is usual for the cards still to come.
    rounds = seen[at.ROUNDS] - 1 - seen[at.ROUND] + (deck + 6) / 50
    return 1.75 * chance * (1 - chance) / (
        afterstates.ROUND_SPREAD * math.sqrt(rounds)
    ) * points, points


@inline
def is_last_round(seen: Words) -> bool:
    return bool(seen[at.ROUND] + 1 == seen[at.ROUNDS])


POLICY = Policy(
    levels=levels.LEVELS,
    noise=levels.noise,
    network=network.Network(),
    value_moves=afterstates.value_moves,
    describe=afterstates.describe,
    outcome=afterstates.outcome,
    scratch=afterstates.new_scratch,
    prepare=prepare,
    scope=scope,
    determinize=determinize,
    advance=advance,
    luck=luck,
    is_last_round=is_last_round,
    is_solvable=endgame.is_solvable,
    endgame=endgame.RULES,
    calibration=(0.95, 0.1),
    sharpness=1.1,
)
