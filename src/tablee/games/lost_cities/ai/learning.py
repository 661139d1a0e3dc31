"""The network's gradient. Done by hand, it skips idle units and costs about as much as play."""

from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.layers import accumulate, backward, clear, sigmoid
from tablee.ai.rng import Words
from tablee.ai.vectors import WIDTH, Blocks, add, load, store
from tablee.games.lost_cities.ai.cardsets import RANKS, copies
from tablee.games.lost_cities.ai.features import AMOUNTS, CONTEXT, FACTS, Inputs
from tablee.games.lost_cities.ai.network import (
    AMOUNT,
    BELIEF,
    CARDS,
    COLOUR_CONTEXT,
    EMBED,
    FACT,
    GAIN,
    HALVES,
    HEAD,
    HEAD_BIAS,
    HIDDEN,
    LUCK,
    POINTS,
    RECKLESS,
    SPARE,
    SPREAD,
    SUM,
    SUM_CONTEXT,
    TOP,
    conclude,
    context_sum,
    embed,
    output,
    raw_spread,
    read_cards,
    set_context,
)
from tablee.games.lost_cities.ai.selfplay import (
    COLOUR_COUNT,
    DRAWN,
    FACES_RECKLESS,
    LEAD,
    LEAD_TARGET,
    LUCK_TARGET,
    SPREAD_TARGET,
    Lessons,
)

# The other outputs' weight in the loss, beside the lead's.
SPREAD_WEIGHT, LUCK_WEIGHT, ODDS_WEIGHT, TEMPER_WEIGHT = 1.0, 0.3, 0.03, 0.06

# Rows of the working space.
_PART, _TOP_ERROR, _SUM_ERROR, _CARDS_ERROR, _HIDDEN_ERROR = range(SPARE, SPARE + 5)
_BASE_ERROR = _HIDDEN_ERROR + 1


@kernel
def study(net: Blocks, gradient: Blocks, work: Blocks, lessons: Lessons, rows: Words) -> float:
    """Add these lessons' gradient to `gradient`. Returns their loss on the lead."""
    loss = 0.0
    for row in rows:
        context, notes = lessons.context[row], lessons.notes[row]
        colours, from_deck = int(notes[COLOUR_COUNT]), int(notes[DRAWN] >= 0)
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
            judged = _judge_cards(net, work, hidden, lessons, row, colour)
            _correct_colour(net, gradient, work, lessons.colours[row, colour], hidden, judged)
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
    miss = (notes[LEAD] + gain - notes[LEAD_TARGET]) / POINTS
    # It is variances that add up, so the spread is fitted by its square.
    excess = raw_spread(net, work) * spread - notes[SPREAD_TARGET] ** 2
    too_wide = SPREAD_WEIGHT * max(-1.0, excess / (2 * spread + 20) / POINTS)
    too_sure = sigmoid(output(net, work, RECKLESS)) - notes[FACES_RECKLESS]

    clear(work, _TOP_ERROR)
    errors = (GAIN, miss * 1.0), (SPREAD, too_wide), (RECKLESS, TEMPER_WEIGHT * too_sure)
    for row, error in errors:
        accumulate(gradient, row, load(work, TOP), error)
        accumulate(work, _TOP_ERROR, load(net, row), error)
    for unit in range(WIDTH):
        work[_TOP_ERROR, unit] *= work[TOP, unit] > 0
    accumulate(gradient, HEAD_BIAS, load(work, _TOP_ERROR), 1.0)
    clear(work, _SUM_ERROR)
    backward(net, gradient, HEAD, work, SUM, _TOP_ERROR, _SUM_ERROR)
    work[_SUM_ERROR, 0] += miss
    work[_SUM_ERROR, 1] += too_wide
    return float(miss**2 / 2)


@helper
def _judge_cards(
    net: Blocks, work: Blocks, hidden: int, lessons: Lessons, row: int, colour: int
) -> bool:
    """Write the errors on a colour's unseen cards, if this lesson has any to teach."""
    notes = lessons.notes[row]
    drawn = int(notes[DRAWN])
    # Beliefs are quickly learnt, so a lesson teaches those of one colour only.
    teaches_beliefs, teaches_luck = colour == row % int(notes[COLOUR_COUNT]), colour == drawn >> 4
    if not (teaches_beliefs or teaches_luck):
        return False
    read_cards(net, work, hidden, _PART)
    clear(work, _CARDS_ERROR)
    if teaches_beliefs:
        _judge_beliefs(work, lessons.unseen[row, colour], lessons.hidden[row, colour])
    if teaches_luck:
        unit = LUCK + (drawn & 15)
        work[_CARDS_ERROR, unit] = LUCK_WEIGHT * (work[_PART, unit] - notes[LUCK_TARGET] / POINTS)
    return True


@inline
def _judge_beliefs(work: Blocks, unseen: int, held: int) -> None:
    for rank in range(RANKS):
        expected = copies(unseen, rank) * sigmoid(work[_PART, BELIEF + rank])
        work[_CARDS_ERROR, BELIEF + rank] = ODDS_WEIGHT * (expected - copies(held, rank))


@helper
def _correct_colour(
    net: Blocks, gradient: Blocks, work: Blocks, inputs: Inputs, hidden: int, judged: bool
) -> None:
    for half in range(HALVES):
        clear(work, _HIDDEN_ERROR)
        offset = WIDTH * half
        backward(net, gradient, EMBED + offset, work, hidden + half, _SUM_ERROR, _HIDDEN_ERROR)
        if judged:
            layer = CARDS + offset
            backward(net, gradient, layer, work, hidden + half, _CARDS_ERROR, _HIDDEN_ERROR)
        error = load(work, _HIDDEN_ERROR)
        accumulate(work, _BASE_ERROR + half, error, 1.0)
        for index in range(FACTS):
            accumulate(gradient, FACT + HALVES * inputs[index] + half, error, 1.0)
        for index in range(AMOUNTS):
            amount = inputs[FACTS + index] / POINTS
            accumulate(gradient, AMOUNT + HALVES * index + half, error, amount)
