"""The ranked moves of one position, in the terminal."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from urllib.parse import parse_qs, urlsplit

from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.grades import Scale, percent_in_words, shown_percent
from tablee.core.positions import parse_position
from tablee.core.registry import game_names


def position_in(argument: str) -> str | None:
    """The position that someone typed, or whose link they pasted. None for anything else."""
    text = argument.strip()
    if text.startswith(("http://", "https://")):
        return parse_qs(urlsplit(text).query).get("position", [""])[0]
    return text if text.lower().partition("_")[0] in game_names() else None


def print_position(text: str, typed_moves: Sequence[str], as_json: bool) -> None:
    from tablee.ai.review.hints import why_best

    game, view = parse_position(text)
    asked = [str(game.parse_move(move)) for move in typed_moves]
    best, *_others = values = evaluate(game, view, moves=asked)
    if as_json:
        print(json.dumps({"values": [*map(asdict, values)]}))
        return
    scale, width = Scale.of(game), max(len(value.move) for value in values)
    print(f"{game.title}: seat {view.turn} to move, scores {list(view.scores)}")
    print(f"\n     {'move':{width}}    chance    lead      ±")
    for rank, value in enumerate(values, 1):
        chance, lead = percent_in_words(shown_percent(value)), scale.shown_lead(value)
        error = "exact" if value.exact else f"{200 * value.error:.1f}" * (value.error > 0)
        print(
            f"{rank:3}  {value.move:{width}}  {chance!s:>8}  {lead:+6.{scale.digits}f}  {error:>5}"
        )
    questioned = [[best, value] for value in values[1:] if value.move in asked]
    print(f"\nBest: {best.move}.")
    for compared in questioned or [values]:
        print(why_best(game, view, compared).reason)
