"""Random numbers for kernels: SplitMix64, whose whole state is one `int64` in an array.

Every function takes that array as `rng` and uses its first item, so a game's state can carry
its own generator there.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import inline

Words = NDArray[np.int64]

# Sums are unsigned here: the compiler may assume that signed ones never overflow.
_STEP = np.uint64(0x9E3779B97F4A7C15)


def generator(seed: int) -> Words:
    # Alone on its cache line, so that two threads' generators never contend for one.
    return np.full(16, seed % 2**63, np.int64)[8:9]


@inline
def mix(word: int | np.uint64) -> int:
    """Scramble 64 bits."""
    z = np.uint64(word)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ (z >> np.uint64(31)))  # type: ignore[return-value]


@inline
def stream(seed: int, number: int) -> int:
    """The starting state of a seed's generator with this number, unrelated to its others."""
    return mix(np.uint64(mix(seed)) + np.uint64(number) * _STEP)


@inline
def bits(rng: Words) -> int:
    """64 random bits, the sign included."""
    rng[0] = np.int64(np.uint64(rng[0]) + _STEP)
    return mix(rng[0])


@inline
def below(rng: Words, count: int) -> int:
    """A whole number from 0 to `count - 1`."""
    return ((bits(rng) & 0xFFFFFFFF) * count) >> 32


@inline
def uniform(rng: Words) -> float:
    """A number strictly between 0 and 1."""
    return ((bits(rng) & 0xFFFFFFFF) + 0.5) / 2**32


@inline
def noise(rng: Words) -> float:
    """A bell-shaped number with mean 0 and deviation 1: the sum of three uniform ones."""
    word = bits(rng)
    return ((word & 0xFFFF) + ((word >> 16) & 0xFFFF) + ((word >> 32) & 0xFFFF)) / 2**15 - 3


@inline
def shuffle(rng: Words, items: NDArray[Any], start: int, count: int) -> None:
    """Shuffle `items[start : start + count]`."""
    for last in range(count - 1, 0, -1):
        here, there = start + last, start + below(rng, last + 1)
        items[here], items[there] = items[there], items[here]


@inline
def deal_by_odds(
    rng: Words, cards: Words, odds: NDArray[np.float64], keys: NDArray[np.float64], held: int
) -> None:
    """Shuffle the cards so that the last `held` are a hand, which each is in by its odds.

    It is Pareto sampling: a card's key is its odds × u/(1 − u), and the hand gets the highest keys.
    """
    for index in range(len(cards)):
        u = uniform(rng)
        keys[index] = odds[index] * u / (1 - u)
    for last in range(len(cards) - 1, len(cards) - held - 1, -1):
        top = last
        for index in range(last):
            top = index if keys[index] > keys[top] else top
        keys[top], cards[top], cards[last] = keys[last], cards[last], cards[top]
    shuffle(rng, cards, 0, len(cards) - held)
