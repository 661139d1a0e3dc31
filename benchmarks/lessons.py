"""The figures in the lessons, from games between two experts at the default options.

python -m benchmarks.lessons GAME [--count 200] [--minutes M] [--jobs 2]

Each figure is a mean, printed with its 95% interval over the games and the number of cases.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np

import tablee
from benchmarks.resumable import Sample, collect
from tablee.ai.research.intervals import Z
from tablee.core.records import positions
from tablee.games.lost_cities.cards import COLOUR_INDEX, NUMBER, Column
from tablee.games.lost_cities.moves import DECK
from tablee.games.lost_cities.previews import Outlook
from tablee.games.schotten_totten.formations import formation
from tablee.games.time_splicers.board import Board
from tablee.games.time_splicers.previews import collapsing

Figures = Iterator[tuple[str, float]]
Moves = list[tuple[Any, str]]
"""Each move with its player's view."""


def lost_cities(game: Any, moves: Moves, end: Any) -> Figures:
    for view, text in moves:
        move, outlook = game.parse_move(text), Outlook(game, view, view.turn)
        colour, tracker = COLOUR_INDEX[move.card], outlook.tracker()
        if move.action == "play" and not outlook.column(move.card):
            held = sum(NUMBER[card] for card in view.hand if card[0] == move.card[0])
            start = "under 10" if held < 10 else "10 to 19" if held < 20 else "20 or more"
            yield f"score, started holding {start}", end.column_scores[view.turn][colour]
        if move.action == "play" and NUMBER[move.card] and view.deck_size > 24:
            skipped = {*outlook.play(move.card).locks_out} & {*outlook.unseen, *view.hand}
            yield "early numbers that skip at most two", sum(NUMBER[c] > 0 for c in skipped) <= 2
        if move.action == "discard":
            theirs = Column(view.columns[1 - view.turn][colour])
            yield "discards that fit a started rival", bool(theirs) and theirs.accepts(move.card)
        tops = [pile[-1] for pile in view.piles if pile]
        fits = [c for c in tops if outlook.column(c) and outlook.column(c).accepts(c) and NUMBER[c]]
        if tops and view.deck_size > 16:
            yield f"takes from a pile, early, a top fits: {bool(fits)}", move.source != DECK
        if tops and 1 < view.deck_size <= 16:
            is_pressed = len(tracker.wanted) > tracker.turns_left
            yield f"takes from a pile, late, short of turns: {is_pressed}", move.source != DECK
    for columns, scores in zip(end.columns, end.column_scores, strict=True):
        for cards, score in zip(columns, scores, strict=True):
            if cards:
                yield f"score with a wager: {Column(cards).wagers > 0}", score


def schotten_totten(game: Any, moves: Moves, end: Any) -> Figures:
    for view, text in moves:
        move, seat = game.parse_move(text), view.turn
        if not move.card:
            continue
        mine, theirs = view.sides[seat][move.stone], view.sides[1 - seat][move.stone]
        owner, last = end.owners[move.stone], end.sides[seat][move.stone]
        if not mine and not theirs and owner is not None:
            yield "decided stones won by whoever started them", owner == seat
        if len(mine) == 2 and owner is not None:
            yield f"decided stones won with {formation(last).kind.name}", owner == seat
        if len(mine) == 1 and mine[0][1] == move.card[1]:
            is_held = sum(card[1] == move.card[1] for card in view.hand) > 1
            is_made = len(last) == 3 and last[2][1] == move.card[1]
            yield f"pairs that become three of a kind, third in hand: {is_held}", is_made
    for claim in end.claims:
        yield "claims made by proof", claim.is_early
    (winner,) = end.winners
    yield (
        "rounds won with three neighbours",
        any(end.owners[first : first + 3] == (winner,) * 3 for first in range(7)),
    )
    for stone, owner in enumerate(end.owners):
        if owner is not None and stone in (0, 3, 4, 5, 8):
            yield (
                f"rounds won by the owner of a middle stone: {stone in (3, 4, 5)}",
                owner == winner,
            )


def time_splicers(game: Any, moves: Moves, end: Any) -> Figures:
    turns = [list(own) for _turn, own in groupby(moves, key=lambda each: each[0].turns_finished)]
    for turn, after in pairwise([*turns, [(end, "")]]):
        view, verbs = turn[0][0], [text.split()[0] for _view, text in turn]
        seat, board = view.turn, Board.seen_in(view)
        earns, line = (
            after[0][0].scores[seat] > view.scores[seat],
            board.timeline_at(view.meeples[seat]),
        )
        is_alone = line and board.seats_on(line.cards) == (seat,) and not line.freezes
        yield f"turns that earn, alone on three cards: {bool(is_alone and line.cards[2:])}", earns
        cards = collapsing(board, (*view.hand, *game.unseen(view)))
        yield f"turns that earn, a card would collapse a timeline: {bool(cards)}", earns
        yield f"turns that earn, with a jump: {'jump' in verbs}", earns
        yield "turns that enter the Portal", "portal" in verbs
        yield "turns with a jump", "jump" in verbs
    for earnings in end.earnings:
        for kind in "empty", "partial", "complete":
            yield from [("crystals from deserted timelines", kind == "empty")] * getattr(
                earnings, kind
            )


def take_figures(name: str, number: int) -> Sample:
    game, figures = tablee.load(name), defaultdict(list)
    state, expert = game.new(number), tablee.bot(game, "expert")
    while state.winners is None:
        state.play(expert.choose(state.view(state.turn)))
    record = state.record()
    views = (each.view(each.turn) for each in positions(record))
    moves = list(zip(views, record["moves"], strict=False))
    for figure, value in globals()[name.replace("-", "_")](game, moves, state.view(None)):
        figures[figure].append(float(value))
    return {"figures": {figure: (sum(values), len(values)) for figure, values in figures.items()}}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=["lost-cities", "schotten-totten", "time-splicers"])
    parser.add_argument("--count", type=int, default=200, help="games")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    path = Path(tempfile.gettempdir(), "tablee-lessons", f"{given.game}.jsonl")
    games = collect(partial(take_figures, given.game), path, given.count, given.minutes, given.jobs)
    print(f"{len(games)} games, kept in {path}")
    for figure in sorted({figure for game in games for figure in game["figures"]}):
        sums, counts = np.array([game["figures"].get(figure, (0, 0)) for game in games]).T
        mean = sums.sum() / counts.sum()
        margin = Z * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()
        print(f"{figure}: {mean:.3f} ± {margin:.3f} of {counts.sum():.0f}")


if __name__ == "__main__":
    main()
