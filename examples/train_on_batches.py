"""Teach a linear policy to beat `random` at Lost Cities, by policy gradient on a batch."""

import numpy as np

import tablee

GAMES = 128
rng = np.random.default_rng(0)
game = tablee.load("lost-cities")


def probabilities(weights, batch):
    """Seat 0 follows the weights. Seat 1 is uniform over its legal actions."""
    logits = (batch.observations @ weights) * (batch.turns == 0)[:, None]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True)) * batch.masks
    return odds / odds.sum(axis=1, keepdims=True)


def sample(chances):
    below = chances.cumsum(axis=1)
    return (below <= rng.random((GAMES, 1)) * below[:, -1:]).sum(axis=1)


def train(weights, batch, steps):
    """Make an action likelier when it raises the learner's score, and rarer when it lowers it."""
    for _step in range(steps):
        seen, chances = batch.observations.copy(), probabilities(weights, batch)
        before, learning = np.where(batch.done, 0, batch.scores[:, 0]), batch.turns == 0
        actions = sample(chances)
        batch.step(actions)
        gained = (batch.scores[:, 0] - before) * learning
        gradient = -chances
        gradient[np.arange(GAMES), actions] += 1
        weights += 0.005 * seen.T @ (gradient * gained[:, None].astype(np.float32))


def win_rate(weights, batch, steps=600):
    results = []
    for _step in range(steps):
        batch.step(sample(probabilities(weights, batch)))
        results.extend(batch.rewards[batch.done, 0])
    return (np.mean(results) + 1) / 2


batch = tablee.batch.Batch(game, GAMES, seed=0)
weights = np.zeros((batch.observations.shape[1], batch.masks.shape[1]), np.float32)
print(f"before: {win_rate(weights, batch):.0%} against random")
train(weights, batch, steps=400)
print(f"after: {win_rate(weights, batch):.0%} against random")
