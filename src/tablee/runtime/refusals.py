"""`Refusal`, the error for any request that the site turns down."""

from enum import IntEnum

from tablee.core.errors import TableeError
from tablee.core.text import Text


class Kind(IntEnum):
    """Why a request is refused. The values are HTTP status codes."""

    UNAUTHENTICATED = 401
    FORBIDDEN = 403
    NOT_FOUND = 404
    CONFLICT = 409
    TOO_LARGE = 413
    INVALID = 422
    TOO_MANY = 429
    UNAVAILABLE = 503


class Refusal(TableeError):
    """`code` is a stable name for programs, such as `not-your-turn`; `text` is for people."""

    def __init__(self, kind: Kind, code: str, text: Text, retry_after: float | None = None) -> None:
        super().__init__(text)
        self.kind = kind
        self.code = code
        self.retry_after = retry_after
