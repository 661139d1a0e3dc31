"""What a brain or a review says, in the shapes that tests compare."""

from tablee.ai.review.grades import THRESHOLDS


def chances_by_move(brain, view, budget):
    return {value.move: value.chance for value in brain.move_values(view, budget)}


def errors_in(review):
    """The decisions that are graded as an inaccuracy or worse."""
    return [each for each in review["decisions"] if each["grade"] in THRESHOLDS]
