"""From a whole game to what one seat knows of it, and back to a game that it might be."""

from tablee.ai.chance import Words, below, bits
from tablee.ai.compiler import helper, inline
from tablee.ai.vectors import count_bits
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai import piles
from tablee.games.time_splicers.ai.piles import FREEZE, UNKNOWN


@inline
def copy_state(state: Words, twin: Words) -> None:
    for cell in range(at.SIZE):
        twin[cell] = state[cell]


@helper
def hide(state: Words, seat: int, seen: Words) -> None:
    """Write what a seat's view shows. Bots on the fast path get nothing else."""
    copy_state(state, seen)
    seen[at.RNG], seen[at.DECK], seen[at.SOURCE] = 0, 0, at.BLIND
    for other in range(state[at.PLAYERS]):
        if other != seat:
            seen[at.HAND + other] = piles.size(state[at.HAND + other]) << UNKNOWN


@helper
def imagine(seen: Words, state: Words, rng: Words) -> None:
    """Write a game that fits what is seen, with the unknown cards dealt at random."""
    copy_state(seen, state)
    state[at.RNG], state[at.SOURCE] = bits(rng), at.SHUFFLED
    unseen = seen[at.ALL_CARDS] - seen[at.TABLE] - seen[at.DISCARDS]
    unseen -= count_bits(seen[at.FROZEN]) << FREEZE
    for seat in range(seen[at.PLAYERS]):
        state[at.HAND + seat] &= (1 << UNKNOWN) - 1
        unseen -= state[at.HAND + seat]
    held = unseen & seen[at.KEPT]
    deck = unseen - held
    for _card in range(piles.size(deck) - seen[at.DECK_SIZE]):
        picked = _any_of(deck, rng)
        deck, held = deck - picked, held + picked
    state[at.DECK] = deck
    for seat in range(seen[at.PLAYERS]):
        for _card in range(piles.copies(seen[at.HAND + seat], UNKNOWN)):
            picked = _any_of(held, rng)
            held -= picked
            state[at.HAND + seat] += picked


@helper
def _any_of(pile: int, rng: Words) -> int:
    return 1 << piles.nth_card(pile, below(rng, piles.size(pile)))
