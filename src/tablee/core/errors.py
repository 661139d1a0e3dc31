"""The engine's errors. Each names its cause in words that can be translated."""

from tablee.core.text import Text


class TableeError(ValueError):
    """Bad input. `str(error)` is English; `error.text` can be put in another language."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class UnknownGame(TableeError):
    pass


class UnknownBot(TableeError):
    pass


class InvalidOption(TableeError):
    pass


class InvalidShuffle(TableeError):
    pass


class InvalidRecord(TableeError):
    pass


class InvalidPosition(TableeError):
    pass


class IllegalMove(TableeError):
    """A move that the rules forbid. `rule` is a stable name for the rule, such as `notation`."""

    def __init__(self, text: Text, rule: str = "illegal") -> None:
        super().__init__(text)
        self.rule = rule


def foreign_view(game: object, cause: str) -> TableeError:
    message = "This view is not of {game}: {cause}. Load the game with the view's own options."
    return TableeError(Text(message, {"game": repr(game), "cause": cause}))
