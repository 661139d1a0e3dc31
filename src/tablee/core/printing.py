"""A position in plain text: the whole of it by default, or parts for a game's own drawing."""

from collections.abc import Sequence

from tablee.core.view import View


def as_text(title: object, table: View, seats: Sequence[View]) -> str:
    """A spectator's view, field by field; then each seat's score, and what only it can see."""
    public, winners = _own_fields(table), " and ".join(map(str, table.winners or ()))
    status = f"won by seat {winners}" if winners else f"seat {table.turn} to move"
    own = [_own_fields(view) for view in seats]
    secret = [name for name in public if any(fields[name] != public[name] for fields in own)]
    lines = [f"{title}, move {len(table.moves)}, {status}"]
    lines += [_named(name, value) for name, value in public.items() if name not in secret]
    for seat, fields in enumerate(own):
        parts = [f"score {table.scores[seat]}", *(_named(name, fields[name]) for name in secret)]
        lines.append(", ".join([f"seat {seat}", *parts]))
    return "\n".join(lines)


def round_heading(title: object, view: View, round: int, rounds: int, deck_size: int) -> str:
    """For a game of several rounds that draws its own position."""
    if view.winners is None:
        status = f"seat {view.turn} to move"
    else:
        status = "shared win" if len(view.winners) > 1 else f"seat {view.winners[0]} wins"
    return f"{title}, round {round} of {rounds}, deck {deck_size}, {status}"


def seat_line(view: View, seat: int) -> str:
    return f"seat {seat}, score {view.scores[seat]}"


def _own_fields(view: View) -> dict[str, object]:
    return {k: value for k, value in view.to_dict().items() if k not in View.__struct_fields__}


def _named(name: str, value: object) -> str:
    return f"{name.replace('_', ' ')}: {_plain(value)}"


def _plain(value: object, is_inner: bool = False) -> str:
    if isinstance(value, dict):
        text = ", ".join(_named(name, each) for name, each in value.items())
    elif isinstance(value, list):
        text = " ".join(_plain(each, is_inner=True) for each in value)
    else:
        return "-" if value is None else str(value)
    return f"[{text}]" if is_inner else text or "-"
