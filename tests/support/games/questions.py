"""A position for the analysis board, and a body that each of its routes accepts."""

CITIES = (
    "lost-cities_hand.YxY6G7G8RxR1R5R10_mine.Y4Y7B1B2W6W10_theirs.YxY1Y2B5W1W7W8W9Gx_piles.BxR9R3"
)
BETTER, WORSE = "discard Yx draw deck", "play R10 draw deck"
POSITION = {"position": CITIES}
QUESTION = POSITION | {
    "better": BETTER,
    "worse": WORSE,
    "values": [
        {"move": BETTER, "chance": 0.4, "lead": -9},
        {"move": WORSE, "chance": 0.3, "lead": -20, "error": 0.1},
    ],
}
