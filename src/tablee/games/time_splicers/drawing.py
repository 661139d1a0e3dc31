"""A position as plain text for a terminal, and as SVG for a notebook. Every hand is shown."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from tablee.games.time_splicers.cards import COLOURS, NUMBER, NUMBERS, colour_of
from tablee.games.time_splicers.view import TimeSplicersView

Hands = Sequence[Sequence[str]]

_LIGHTS = {"B": "#5cc4ff", "G": "#56e39a", "R": "#ff7a85", "Y": "#ffd75e"}
_SUITS = ("#ffffff", "#ff8ad8", "#ffa34d", "#b49bff", "#5ff2e4", "#cdf564")
_COLUMN, _ROW, _LINE = 50, 72, 24
_LISTING = 'fill="#eef0ff" font-family="monospace" font-size="13" xml:space="preserve"'


def as_text(view: TimeSplicersView, hands: Hands) -> str:
    lines = [" " + "".join(f"{number:>4}" for number in NUMBERS)]
    timelines = {timeline.colour: timeline for timeline in view.timelines}
    for colour in COLOURS:
        timeline = timelines.get(colour)
        cards = {NUMBER[card]: card for card in timeline.cards} if timeline else {}
        line = colour + "".join(f"{cards.get(number, '.'):>4}" for number in NUMBERS)
        if timeline and timeline.freezes:
            line += f"  frozen by {_seats(timeline.freezes)}"
        lines.append(line)
    return "\n".join([*lines, "", *_seat_lines(view, hands), _status(view)])


def as_svg(view: TimeSplicersView, hands: Hands) -> str:
    width = _COLUMN * (len(NUMBERS) + 2)
    top = _ROW * len(COLOURS) + 36
    height = top + _LINE * (len(hands) + 1)
    art = files(__package__).joinpath("static/art.svg").read_text(encoding="utf-8")
    parts = [f'<rect width="{width}" height="{height}" rx="12" fill="#0b0e2a"/>', art]
    parts += _grid(view)
    for row, line in enumerate([*_seat_lines(view, hands), _status(view)]):
        y = top + row * _LINE
        parts.append(f'<text x="44" y="{y}" {_LISTING}>{line}</text>')
        if row < len(hands):
            parts.append(_meeple(row, 18, y - 15))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif">{"".join(parts)}</svg>'
    )


def _seat_lines(view: TimeSplicersView, hands: Hands) -> Iterator[str]:
    for seat, hand in enumerate(hands):
        yield (
            f"Seat {seat}: {view.meeples[seat]:<6}  crystals {view.scores[seat]}  "
            f"tokens {view.tokens[seat]}  hand {' '.join(hand) or '-'}"
        )


def _status(view: TimeSplicersView) -> str:
    piles = f"Deck {view.deck_size}, discards {len(view.discards)}."
    if view.winners is not None:
        return f"{piles} Won by {_seats(view.winners)}."
    return f"{piles} Seat {view.turn} to move{', main action taken' if view.acted else ''}."


def _seats(seats: Sequence[int]) -> str:
    return ", ".join(f"seat {seat}" for seat in seats)


def _grid(view: TimeSplicersView) -> Iterator[str]:
    for timeline in view.timelines:
        y = 12 + _ROW * COLOURS.index(timeline.colour)
        end = _COLUMN * len(NUMBERS) + 24
        yield f'<path d="M12 {y + 31}H{end}" stroke="{_LIGHTS[timeline.colour]}" opacity=".6"/>'
        for card in timeline.cards:
            x = _COLUMN * NUMBER[card] - 30
            yield _card(card, x, y)
            seats = [seat for seat, place in enumerate(view.meeples) if place == card]
            yield from _huddle(seats, x + 1, y + 26)
        if timeline.freezes:
            yield _symbol("freeze", end + 14, y + 2, 20, "#c9f3ff")
            yield from _huddle(timeline.freezes, end + 4, y + 26)


def _card(card: str, x: int, y: int) -> str:
    light = _LIGHTS[colour_of(card)]
    return (
        f'<rect x="{x}" y="{y}" width="44" height="62" rx="6" fill="#171c48" stroke="{light}"/>'
        f'<text x="{x + 5}" y="{y + 18}" fill="#fff" font-weight="bold">{NUMBER[card]}</text>'
    ) + _symbol(colour_of(card), x + 27, y + 6, 13, light)


def _huddle(seats: Sequence[int], x: int, y: int) -> Iterator[str]:
    for place, seat in enumerate(seats):
        yield _meeple(seat, x + 12 * (place % 3), y + 16 * (place // 3))


def _meeple(seat: int, x: int, y: int) -> str:
    return "".join(_symbol(name, x, y, 18, _SUITS[seat]) for name in ("meeple", f"mark-{seat}"))


def _symbol(name: str, x: int, y: int, size: int, colour: str) -> str:
    return (
        f'<use href="#ts-{name}" x="{x}" y="{y}" width="{size}" height="{size}" '
        f'fill="{colour}" color="{colour}"/>'
    )
