"""Where a kind of mistake leads: to its lesson, and to a drill of the player's own."""

from urllib.parse import urlencode

from tablee.core.registry import game_class


def lesson_path(game: str, kind: str | None) -> str | None:
    names = (lesson.name for lesson in game_class(game).lessons if kind in lesson.kinds)
    return next((f"/lessons/{game}/{name}" for name in names), None)


def drill_path(game: str, kind: str) -> str:
    return "/practice/mistakes?" + urlencode({"game": game, "kind": kind})
