"""A position with both hands open, for a terminal or a notebook."""

from collections.abc import Iterator, Sequence

from tablee.core.printing import round_heading, seat_line
from tablee.games.lost_cities.cards import CONTINENTS
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import Cards, LostCitiesView

_INKS = {
    "Y": "#96600a",
    "B": "#17618f",
    "W": "#666173",
    "G": "#276b3d",
    "R": "#ab3226",
    "P": "#67449b",
}
_LANE, _CARD_WIDTH, _CARD_HEIGHT, _STEP, _MARGIN = 88, 44, 24, 18, 16


def as_text(game: LostCitiesVariant, view: LostCitiesView, hands: Sequence[Cards]) -> str:
    rows = [["", "seat 0", "", "seat 1", "", "discards"]]
    for index, colour in enumerate(game.colours):
        row = [f"{colour} {CONTINENTS[colour]}"]
        for columns, scores in zip(view.columns, view.column_scores, strict=True):
            row += [_faces(columns[index]), f"({scores[index]})" if columns[index] else ""]
        rows.append([*row, _faces(view.piles[index])])
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    seats = [f"{seat_line(view, seat)}: {' '.join(hand)}" for seat, hand in enumerate(hands)]
    return "\n".join([_heading(game, view), *table, *seats])


def as_svg(game: LostCitiesVariant, view: LostCitiesView, hands: Sequence[Cards]) -> str:
    """Seat 1 faces seat 0 across the discard piles, as on the site."""
    depth = _STEP * max(len(column) for columns in view.columns for column in columns) + 44
    middle = 96 + depth
    width, height = 2 * _MARGIN + _LANE * 6, middle + depth + 80
    parts = [
        f'<rect width="{width}" height="{height}" rx="10" fill="#f1e4c3"/>',
        _label(width / 2, 24, _heading(game, view)),
        f'<rect y="{middle - 20}" width="{width}" height="40" fill="#d9c394"/>',
        *_svg_hand(view, 1, hands[1], y=48),
        *_svg_hand(view, 0, hands[0], y=height - 40),
    ]
    left = (width - _LANE * (len(game.colours) - 1)) / 2
    for index, colour in enumerate(game.colours):
        parts += _svg_lane(view, index, colour, left + _LANE * index, middle)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Georgia, serif" font-size="13" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def _heading(game: LostCitiesVariant, view: LostCitiesView) -> str:
    return round_heading(game.title, view, len(view.past_rounds) + 1, game.rounds, view.deck_size)


def _faces(cards: Cards) -> str:
    return " ".join(card[1:] for card in cards) or "-"


def _svg_hand(view: LostCitiesView, seat: int, hand: Cards, y: float) -> Iterator[str]:
    yield _label(_MARGIN + 60, y + 17, seat_line(view, seat))
    for index, card in enumerate(hand):
        yield _svg_card(card, 180 + index * (_CARD_WIDTH + 4), y)


def _svg_lane(view: LostCitiesView, index: int, colour: str, x: float, y: float) -> Iterator[str]:
    top = y - _CARD_HEIGHT / 2
    pile = view.piles[index]
    yield _svg_card(pile[-1], x, top) if pile else _label(x, y + 4, str(CONTINENTS[colour]))
    for seat, direction in enumerate((1, -1)):
        yield _label(x, y + 4 + direction * 31, str(view.column_scores[seat][index]))
        for place, card in enumerate(view.columns[seat][index]):
            yield _svg_card(card, x, top + direction * (54 + place * _STEP))


def _svg_card(card: str, x: float, y: float) -> str:
    return (
        f'<rect x="{x - _CARD_WIDTH / 2}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" '
        f'rx="4" fill="{_INKS[card[0]]}" stroke="#fffaf0"/>{_label(x, y + 16, card, "#fff")}'
    )


def _label(x: float, y: float, text: str, ink: str = "#3b2a17") -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}">{text}</text>'
