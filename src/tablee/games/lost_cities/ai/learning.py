"""The network's gradient. Done by hand, it skips idle units and costs about as much as play."""

import math

from tablee.ai.chance import Words
from tablee.ai.compiler import helper, kernel
from tablee.ai.layers import accumulate, backward, clear, sigmoid
from tablee.ai.vectors import WIDTH, Blocks, add, load, store
from tablee.games.lost_cities.ai.cardsets import RANKS, copies
from tablee.games.lost_cities.ai.features import AMOUNTS, CONTEXT, FACTS, Inputs
from tablee.games.lost_cities.ai.network import (
    AMOUNT,
    BELIEF,
    COLOUR_CONTEXT,
    EMBED,
    FACT,
    GAIN,
    HABIT,
    HALVES,
    HEAD,
    HEAD_BIAS,
    HIDDEN,
    POINTS,
    SPARE,
    SPREAD,
    SUM,
    SUM_CONTEXT,
    TOP,
    conclude,
    context_sum,
    embed,
    output,
    set_context,
    through,
)
from tablee.games.lost_cities.ai.selfplay import (
    COLOUR_COUNT,
    FROM_DECK,
    HABITUAL,
    LEAD,
    OUTCOME,
    TARGET,
    Lessons,
)

# The other outputs' weight in the loss, beside the lead's.
SIDE_WEIGHT = 0.04
# Beliefs are quickly learnt, so only one lesson in so many teaches them.
BELIEF_EVERY = 8

# Rows of the working space.
_PART, _TOP_ERROR, _SUM_ERROR, _BELIEF_ERROR, _HIDDEN_ERROR = range(SPARE, SPARE + 5)
_BASE_ERROR = _HIDDEN_ERROR + 1


@kernel
def study(net: Blocks, gradient: Blocks, work: Blocks, lessons: Lessons, rows: Words) -> float:
    """Add these lessons' gradient to `gradient`. Returns their loss on the lead."""
    loss = 0.0
    for row in rows:
        context, notes = lessons.context[row], lessons.notes[row]
        colours, from_deck = int(notes[COLOUR_COUNT]), int(notes[FROM_DECK])
        set_context(net, work, context)
        store(work, SUM, context_sum(net, context, from_deck))
        for colour in range(colours):
            embed(net, work, lessons.colours[row, colour], HIDDEN + HALVES * colour, _PART)
            store(work, SUM, add(load(work, SUM), load(work, _PART)))

        loss += _correct_head(net, gradient, work, notes)
        for half in range(HALVES):
            clear(work, _BASE_ERROR + half)
        for colour in range(colours):
            hidden = HIDDEN + HALVES * colour
            believe = row % BELIEF_EVERY == 0
            if believe:
                unseen, held = lessons.unseen[row, colour], lessons.hidden[row, colour]
                _judge_beliefs(net, work, hidden, unseen, held)
            _correct_colour(net, gradient, work, lessons.colours[row, colour], hidden, believe)
        for index in range(CONTEXT):
            fact = context[index]
            accumulate(gradient, SUM_CONTEXT + 2 * fact + from_deck, load(work, _SUM_ERROR), 1.0)
            for half in range(HALVES):
                error = load(work, _BASE_ERROR + half)
                accumulate(gradient, COLOUR_CONTEXT + HALVES * fact + half, error, 1.0)
    return loss


@helper
def _correct_head(net: Blocks, gradient: Blocks, work: Blocks, notes: Blocks) -> float:
    gain, spread = conclude(net, work)
    miss = (notes[LEAD] + gain - notes[TARGET]) / POINTS
    # The spread is fitted to the true outcome by logistic likelihood, taking the lead as given.
    surprise = (notes[OUTCOME] - notes[LEAD] - gain) / spread
    too_wide = max(-10.0, 1 - surprise * math.tanh(surprise / 2)) * (1 - 0.5 / spread)
    too_sure = sigmoid(output(net, work, HABIT)) - notes[HABITUAL]

    clear(work, _TOP_ERROR)
    errors = (GAIN, miss * 1.0), (SPREAD, SIDE_WEIGHT * too_wide), (HABIT, SIDE_WEIGHT * too_sure)
    for row, error in errors:
        accumulate(gradient, row, load(work, TOP), error)
        accumulate(work, _TOP_ERROR, load(net, row), error)
    for unit in range(WIDTH):
        work[_TOP_ERROR, unit] *= work[TOP, unit] > 0
    accumulate(gradient, HEAD_BIAS, load(work, _TOP_ERROR), 1.0)
    clear(work, _SUM_ERROR)
    backward(net, gradient, HEAD, work, SUM, _TOP_ERROR, _SUM_ERROR)
    work[_SUM_ERROR, 0] += miss
    return float(miss**2 / 2)


@helper
def _judge_beliefs(net: Blocks, work: Blocks, hidden: int, unseen: int, held: int) -> None:
    store(work, _PART, through(net, BELIEF, work, hidden))
    clear(work, _BELIEF_ERROR)
    for rank in range(RANKS):
        count = copies(unseen, rank)
        if count:
            expected = count * sigmoid(work[_PART, rank])
            work[_BELIEF_ERROR, rank] = SIDE_WEIGHT * (expected - copies(held, rank))


@helper
def _correct_colour(
    net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, hidden: int, believe: bool
) -> None:
    for half in range(HALVES):
        clear(work, _HIDDEN_ERROR)
        offset = WIDTH * half
        backward(net, gradient, EMBED + offset, work, hidden + half, _SUM_ERROR, _HIDDEN_ERROR)
        if believe:
            layer = BELIEF + offset
            backward(net, gradient, layer, work, hidden + half, _BELIEF_ERROR, _HIDDEN_ERROR)
        error = load(work, _HIDDEN_ERROR)
        accumulate(work, _BASE_ERROR + half, error, 1.0)
        for index in range(FACTS):
            accumulate(gradient, FACT + HALVES * inputs[index] + half, error, 1.0)
        for index in range(AMOUNTS):
            amount = inputs[FACTS + index] / POINTS
            accumulate(gradient, AMOUNT + HALVES * index + half, error, amount)
