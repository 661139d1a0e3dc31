"""`tablee replay`: check a record and print its result."""

import json

from tablee.cli.inputs import AsJson, RecordFile, read_input
from tablee.core.records import read_record, replay


def command(file: RecordFile, as_json: AsJson = False) -> None:
    """Check a game record and print its result."""
    state = replay(read_record(read_input(file)))
    winners, ending = state.winners, state.ending
    if as_json:
        result = {"scores": state.scores(), "winners": winners, "places": state.places()}
        print(json.dumps(result | {"ending": ending and ending.reason}))
        return
    status = f"unfinished, seat {state.turn} to move" if winners is None else "finished"
    print(f"{state.game.title}: {state.ply} moves, {status}")
    left = {departure.seat: departure.reason for departure in state.view(None).left}
    for seat, score in enumerate(state.scores()):
        note = {"resign": "resigned", "time": "ran out of time", None: ""}[left.get(seat)]
        if winners and seat in winners:
            note = "wins" if len(winners) == 1 else "shares the win"
        print(f"  seat {seat}: {score:>4}  {note}".rstrip())
    if ending:
        print(ending.text)
