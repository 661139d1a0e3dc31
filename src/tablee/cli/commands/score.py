"""`tablee score`: add up one player's Lost Cities columns."""

import json
from typing import Annotated

import typer

from tablee.cli.inputs import AsJson, read_input
from tablee.core.options import find_option
from tablee.games.lost_cities.game import LostCities
from tablee.games.lost_cities.score_sheet.reader import read_sheet
from tablee.games.lost_cities.score_sheet.words import COLOUR_NAMES


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A line a colour, such as “Red: x 3 5 7”; - for standard input."
        ),
    ],
    rules: Annotated[
        str, typer.Option(help="one-to-ten, or two-to-ten for the boxed game.")
    ] = "one-to-ten",
    as_json: AsJson = False,
) -> None:
    """Add up one player's Lost Cities columns."""
    game = LostCities(rules=find_option(LostCities.declared_options, "rules").parse(rules))
    sheet = read_sheet(read_input(file), game.rule_set)
    scored = [
        (round_, colour, column, game.rule_set.score(column))
        for round_, columns in sheet.items()
        for colour, column in columns.items()
    ]
    total = sum(score for *_column, score in scored)
    if as_json:
        keys = "round", "colour", "cards", "score"
        columns = [dict(zip(keys, row, strict=True)) for row in scored]
        print(json.dumps({"rules": game.options["rules"], "total": total, "columns": columns}))
        return
    for round_, colour, column, score in scored:
        prefix = f"Round {round_}  " if len(sheet) > 1 else ""
        faces = " ".join(card[1:] for card in column)
        print(f"{prefix}{COLOUR_NAMES[colour].title():<7}{score:>5}  {faces}".rstrip())
    width = 16 if len(sheet) > 1 else 7
    print(f"{'Total':<{width}}{total:>5}  under {game.options['rules']}")
