"""Checking each fact that a game's comparison can state against what two moves really do."""

import random
import re
from collections import Counter

import tablee
from tablee.ai.review.comparison import Difference
from tablee.core.languages import translate

MEASURES = [((10, 9, 1), (0, 0, 1)), ((0, 0, 0), (-9, -9, 1)), ((10, 0, 1), (0, 0, 1))]
"""Playouts only choose among the facts, so these stand for the ways that they can come out."""


def causes(game, view, better, worse):
    comparison = game.comparison(view, better, worse)
    found = [comparison.decisive_cause(), comparison.indirect_cause()]
    for part in range(len(comparison.parts)):
        if game.name == "lost-cities" and part % 6 == 5:
            continue  # The sixth colour is not in play.
        for measures in MEASURES[: 3 if game.name == "lost-cities" else 1]:
            found += comparison.causes(Difference(part, *measures, 0.1))
    return list(dict.fromkeys(filter(None, found)))


def check_facts(game, facts, sequel, games):
    """`facts` has a pattern for each sentence, and a test of it on the two moves' `sequel`s."""
    rng, met = random.Random(0), Counter()
    for seed in range(games):
        state, bot = game.new(seed), tablee.bot(game, "easy", seed)
        while state.winners is None:
            view = state.view(state.turn)
            move = str(bot.choose(view))
            tries = 8 if view.deck_size == 1 else 1  # The last card has facts of its own.
            pairs = [
                (move, rng.choice(view.legal)),
                *(rng.choices(view.legal, k=2) for _try in range(tries)),
            ]
            for pair in (pair for pair in pairs if pair[0] != pair[1]):
                sequels = [sequel(state, each) for each in pair]
                for cause in causes(game, view, *pair):
                    text = str(cause.fact)
                    ((pattern, found),) = [(p, m) for p in facts if (m := re.match(p, text))]
                    assert facts[pattern](*sequels, *found.groups()), (
                        text,
                        pair,
                        game.format_position(view),
                    )
                    assert cause.kind in game.mistake_kinds
                    assert cause.tells_better or str(game.describe(pair[0])) not in text
                    if not met[pattern]:
                        assert all(translate(each, "fr") != str(each) for each in cause[1:3])
                    met[pattern] += 1
            state.play(move)
    assert {*met} == {*facts}, {*facts} - {*met}
