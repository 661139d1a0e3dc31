"""`tablee compile`: make the bots ready before anyone needs them."""

from tablee.ai.bots.loading import brain_of
from tablee.core.errors import TableeError
from tablee.core.registry import game_names, load


def command() -> None:
    """Compile each game's bots now, and keep them in this user's cache."""
    failures = []
    for name in game_names():
        try:
            brain_of(load(name)).warm()
        except TableeError as error:
            failures.append(error)
        else:
            print(f"The bots of {name} are ready.", flush=True)
    if failures:
        raise failures[0]
