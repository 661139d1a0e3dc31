"""A position with both hands open, for a terminal or a notebook."""

from collections.abc import Iterator, Sequence

from tablee.core.printing import round_heading, seat_line
from tablee.games.schotten_totten.cards import PLACES, STONES, Cards
from tablee.games.schotten_totten.variant import SchottenTottenVariant
from tablee.games.schotten_totten.view import SchottenTottenView

_INKS = {
    "B": "#1f5fa8",
    "G": "#2b6e3a",
    "O": "#a84e06",
    "P": "#73409c",
    "R": "#b0242f",
    "Y": "#7d6400",
}
_LANE, _ROW = 52, 28


def as_text(game: SchottenTottenVariant, view: SchottenTottenView, hands: Sequence[Cards]) -> str:
    """Seat 1 faces seat 0 across the stones, and an arrow points to a stone's owner."""
    rows = ["".join(cell.ljust(5) for cell in row).rstrip() for row in _rows(view)]
    seats = [f"{seat_line(view, seat)}: {' '.join(hand)}" for seat, hand in enumerate(hands)]
    return "\n".join([_heading(game, view), seats[1], *rows, seats[0]])


def as_svg(game: SchottenTottenVariant, view: SchottenTottenView, hands: Sequence[Cards]) -> str:
    far, near = ([""] * 3 + list(hands[seat]) for seat in (1, 0))
    rows = [far, [], *_rows(view), [], near]
    width, height = _LANE * (STONES + 1), _ROW * (len(rows) + 2)
    parts = [
        f'<rect width="{width}" height="{height}" rx="10" fill="#dfe3d0"/>',
        f'<text x="{width / 2}" y="22">{_heading(game, view)}</text>',
        f'<text x="{2 * _LANE}" y="{2 * _ROW}">{seat_line(view, 1)}</text>',
        f'<text x="{2 * _LANE}" y="{height - _ROW}">{seat_line(view, 0)}</text>',
    ]
    for line, row in enumerate(rows, start=2):
        for lane, cell in enumerate(row, start=1):
            parts += _svg_cell(cell, lane * _LANE, line * _ROW)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Georgia, serif" font-size="13" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def _rows(view: SchottenTottenView) -> list[list[str]]:
    def row(seat: int, place: int) -> list[str]:
        return [side[place] if place < len(side) else "" for side in view.sides[seat]]

    arrows = {None: "", 0: "v", 1: "^"}
    stones = [f"({stone}){arrows[owner]}" for stone, owner in enumerate(view.owners, start=1)]
    places = range(PLACES)
    return [
        *(row(1, place) for place in places[::-1]),
        stones,
        *(row(0, place) for place in places),
    ]


def _heading(game: SchottenTottenVariant, view: SchottenTottenView) -> str:
    return round_heading(game.title, view, len(view.past_rounds) + 1, game.rounds, view.deck_size)


def _svg_cell(cell: str, x: int, y: int) -> Iterator[str]:
    if cell:
        ink, corner = (_INKS[cell[0]], 4) if cell[0] in _INKS else ("#5d6260", 12)
        yield f'<rect x="{x - 22}" y="{y - 17}" width="44" height="24" rx="{corner}" fill="{ink}"/>'
        yield f'<text x="{x}" y="{y}" fill="#fff">{cell}</text>'
