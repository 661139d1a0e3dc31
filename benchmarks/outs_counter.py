"""The baseline for Schotten Totten's bots: a counter of outs, tuned by self-play.

    tablee arena schotten-totten expert benchmarks.outs_counter:bot --games 2000
    python -m benchmarks.outs_counter [--steps N]        tunes the constants again

Every way to fill a side has a rate of coming true. Taken best first, these give the side a
distribution of final strength, and so each stone a chance. The counter plays the move with the
best chance of three neighbours or five. It knows nothing of the network.
"""

import argparse
import math
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiled.vectors import count_bits, lowest_bit
from tablee.ai.rng import Words, stream
from tablee.games.schotten_totten import SchottenTotten
from tablee.games.schotten_totten.ai import codec
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai.cardsets import ALL
from tablee.games.schotten_totten.view import SchottenTottenView

Floats = NDArray[np.float64]

# Logarithms of factors on a rate: one for each kind, then for each number of cards missing.
KIND, MISSING = 0, 5
# Then: for a held card, an unseen one, one that the other player needs, and that player's sides.
# The rest say how soon draws come too late, and who wins if both would have their stones.
HELD, DRAWN, THEIRS, RIVAL, HASTE, THEIR_HASTE, NEIGHBOURS_FIRST = range(8, 15)
TUNED = np.array(
    [-0.27, -0.28, 0.56, 0.23, 0.23, 0.49, -0.79, -2.87, 0.2, 0.63, 0.01, -1.32, 0.18, -0.08, 0.07]
)
STRENGTHS = 160


@numba.njit(inline="always")
def _strength(first: int, second: int, third: int) -> int:
    a, b, c = first % 10, second % 10, third % 10
    low, high = min(a, b, c), max(a, b, c)
    in_a_row = high - low == 2 and a + b + c == 3 * low + 3
    if first // 10 == second // 10 == third // 10:
        return 32 * (4 if in_a_row else 2) + a + b + c + 3
    return 32 * (3 if low == high else int(in_a_row)) + a + b + c + 3


@numba.njit
def _listed(cards: int) -> Words:
    found = np.empty(count_bits(cards), np.int64)
    for index in range(len(found)):
        found[index], cards = lowest_bit(cards), cards & (cards - 1)
    return found


@numba.njit
def _rates(side: int, hand: Words, unseen: Words, held: float, drawn: float) -> Floats:
    """By strength: in row 0, the sum of all fillings' rates; then of those with each held card."""
    laid = count_bits(side)
    cards = np.concatenate((_listed(side), hand, unseen))
    weights, rows = np.full(len(cards), drawn), np.full(len(cards), 7)
    weights[:laid], weights[laid : laid + len(hand)] = 1.0, held
    rows[laid : laid + len(hand)] = np.arange(1, len(hand) + 1)
    rates = np.zeros((8, STRENGTHS))
    for i in range(1 if laid > 0 else len(cards)):
        for j in range(i + 1, 2 if laid > 1 else len(cards)):
            for k in range(j + 1, 3 if laid > 2 else len(cards)):
                strength = _strength(cards[i], cards[j], cards[k])
                rate = weights[i] * weights[j] * weights[k]
                rates[0, strength] += rate
                if rows[i] < 7 or rows[j] < 7 or rows[k] < 7:
                    for index in i, j, k:
                        rates[rows[index], strength] += rate
    return rates


@numba.njit
def _distribution(rates: Floats, missing: int, factor: float, constants: Floats) -> Floats:
    """A side ends on the best filling that comes true, or else on the worst of all."""
    shares, left, worst = np.zeros(STRENGTHS), 1.0, 0
    for kind in range(4, -1, -1):
        scale = factor * math.exp(constants[KIND + kind] + constants[MISSING + max(missing - 1, 0)])
        for strength in range(32 * kind + 27, 32 * kind + 2, -1):
            if rates[strength] > 1e-9:
                shares[strength] = left * -math.expm1(-scale * rates[strength])
                left, worst = left - shares[strength], strength
    shares[worst] += left
    return shares


@numba.njit
def _chance(mine: Floats, theirs: Floats, tie: float) -> float:
    chance = below = 0.0
    for strength in range(STRENGTHS):
        chance += mine[strength] * (below + tie * theirs[strength])
        below += theirs[strength]
    return chance


@numba.njit
def _round_chance(chances: Floats, outcomes: Floats) -> float:
    """The sum over the 512 ways in which the stones may fall."""
    table = outcomes.copy()
    for stone in range(8, -1, -1):
        for rest in range(1 << stone):
            table[rest] += chances[stone] * (table[rest + (1 << stone)] - table[rest])
    return float(table[0])


@numba.njit
def _outcomes(neighbours_first: float) -> Floats:
    outcomes = np.empty(512)
    for mine in range(512):
        theirs, majority = 511 - mine, count_bits(mine) >= 5
        row, their_row = mine & (mine >> 1) & (mine >> 2), theirs & (theirs >> 1) & (theirs >> 2)
        spoilt = neighbours_first * (0.7 if row and their_row else 1.0)
        outcomes[mine] = 1 - spoilt * (their_row != 0) if majority else spoilt * (row != 0)
    return outcomes


@numba.njit
def choose(seen: Words, constants: Floats) -> int:
    seat, deck, stones = seen[at.TURN], seen[at.DECK_SIZE], at.open_stones(seen)
    hand = _listed(seen[at.HANDS + seat])
    unseen = _listed(ALL & ~(seen[at.TABLE] | seen[at.HANDS + seat]))
    if not stones:
        return at.PASS
    factors = np.exp(constants)
    draws = deck / 2 * (deck / 42) ** (factors[HASTE] - 1) if deck else 0.0
    their_cards = min(6, len(unseen)) + deck / 2 * ((deck + 1) / 43) ** (factors[THEIR_HASTE] - 1)
    drawn = factors[DRAWN] * draws / max(1, len(unseen))
    theirs = factors[THEIRS] * their_cards / max(1, len(unseen))
    elsewhere, here = np.zeros((len(hand), 9)), np.zeros((len(hand), 9))
    my_rates = {0: _rates(0, hand, unseen, factors[HELD], drawn)}
    their_rates = {0: _rates(0, hand[:0], unseen, 0.0, theirs)}
    for stone in range(9):
        if ((seen[at.OWNED] | seen[at.OWNED + 1]) >> stone) & 1:
            elsewhere[:, stone] = (seen[at.OWNED + seat] >> stone) & 1
            continue
        side, other = seen[at.SIDES + 2 * stone + seat], seen[at.SIDES + 2 * stone + 1 - seat]
        missing, their_missing = 3 - count_bits(side), 3 - count_bits(other)
        if side:
            my_rates[side] = _rates(side, hand, unseen, factors[HELD], drawn)
        if other:
            their_rates[other] = _rates(other, hand[:0], unseen, 0.0, theirs)
        rates = my_rates[side]
        rival = _distribution(their_rates[other][0], their_missing, factors[RIVAL], constants)
        is_second = seen[at.RANKS + 2 * stone + 1 - seat] & 1
        for slot in range(len(hand)):
            shares = _distribution(rates[0] - rates[slot + 1], missing, 1.0, constants)
            elsewhere[slot, stone] = _chance(
                shares, rival, 0.0 if is_second else 0.5 if missing else 1.0
            )
            if missing:
                shares = _distribution(rates[slot + 1] / factors[HELD], missing - 1, 1.0, constants)
                tie = 0.0 if is_second else 0.5 if missing > 1 else 1.0
                here[slot, stone] = _chance(shares, rival, tie)
    outcomes = _outcomes(1 / (1 + 1 / factors[NEIGHBOURS_FIRST]))
    best, highest = at.PASS, -1.0
    for slot in range(len(hand)):
        for stone in _listed(stones):
            chances = elsewhere[slot].copy()
            chances[stone] = here[slot, stone]
            value = _round_chance(chances, outcomes) + 1e-4 * chances.sum()
            if value > highest:
                best, highest = 16 * hand[slot] + stone, value
    return best


class Counter(NamedTuple):
    game: SchottenTotten

    def choose(self, view: SchottenTottenView) -> str:
        code = choose(codec.encode(self.game, view), TUNED)
        return next(move for move in view.legal if codec.move_code(move) == code)


def bot(game: SchottenTotten, _seed: int) -> Counter:
    return Counter(game)


@numba.njit
def duel(blank: Words, first: Floats, second: Floats, deals: int, seed: int) -> float:
    """The share of games that the first constants win. Each deal is played from both seats."""
    state, seen, wins = blank.copy(), blank.copy(), 0
    for game in range(2 * deals):
        state[at.RNG] = stream(seed, game // 2)
        at.deal(state)
        while not at.is_over(state):
            codec.hide(state, state[at.TURN], seen)
            at.play(state, choose(seen, first if state[at.TURN] == game % 2 else second))
        wins += at.place_of(state, game % 2) == 0
    return wins / (2 * deals)


def tune(start: Floats, steps: int) -> Floats:
    """SPSA: nudge all the constants both ways, play the two, and move towards the winner."""
    rng, blank, path = np.random.default_rng(0), codec.blank_state(SchottenTotten()), [start]
    for step in range(steps):
        nudge = 0.4 * rng.choice([-1.0, 1.0], len(start))
        edge = duel(blank, path[-1] + nudge, path[-1] - nudge, 10, step) - 0.5
        path.append(path[-1] + 0.8 * (1.05 - step / steps) * edge * nudge)
    return np.mean(path[-1 - steps // 5 :], axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000)
    tuned = tune(TUNED, parser.parse_args().steps)
    share = duel(codec.blank_state(SchottenTotten()), tuned, TUNED, 1000, -1)
    print(f"{tuned.round(2).tolist()} wins {share:.1%} of 2,000 games against TUNED")


if __name__ == "__main__":
    main()
