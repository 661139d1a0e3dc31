"""Lost Cities games with the cards stacked."""

from collections import Counter

import tablee


def stacked(first="", second="", draws="", **options):
    """A game whose hands and first draws are given; the other cards fill in, in deck order."""
    game = tablee.load("lost-cities", **options)
    first, second, draws = first.split(), second.split(), draws.split()
    rest = list((Counter(game.deck()) - Counter(first + second + draws)).elements())
    hands = [hand + [rest.pop(0) for _ in range(8 - len(hand))] for hand in (first, second)]
    return game.new(seed=0, shuffles=[[*hands[0], *hands[1], *draws, *rest]])


def cards_of(colour, faces):
    return [colour + face for face in faces.split()]


def crowded():
    """Six colours, late in the round, with a column of all 13 cards on each side."""
    whole = "x x x 1 2 3 4 5 6 7 8 9 10"
    plans = [
        cards_of("Y", whole) + cards_of("G", "x x 2 3 5 7 8 10") + cards_of("R", "4 6 9"),
        cards_of("B", whole) + cards_of("W", "x 1 2 3 4 6 7 8 9 10") + cards_of("P", "7"),
    ]
    discards = [["P2", "R1", "G1"], ["R2", "W5", "P3"]]
    cards = [plan + thrown for plan, thrown in zip(plans, discards, strict=True)]
    turns = [card for pair in zip(*cards, strict=True) for card in pair]
    hands = " ".join(cards[0][:8]), " ".join(cards[1][:8])
    state = stacked(*hands, " ".join(turns[16:]), expeditions=6)
    for ply, card in enumerate(turns):
        state.play(f"{'play' if ply < 2 * len(plans[0]) else 'discard'} {card} draw deck")
    return state


def last_turn_of_round():
    """The boxed game, with seat 1 about to end the first round and start the second."""
    state = stacked("Rx R6 R8 R9", "G7 G8 G9 G10", rules="two-to-ten", rounds=3)
    for card in ("Rx", "G7", "R6", "G8", "R8", "G9", "R9", "G10"):
        state.play(f"play {card} draw deck")
    while (view := state.view(state.turn)).deck_size > 1:
        state.play(f"discard {view.hand[0]} draw deck")
    return state
