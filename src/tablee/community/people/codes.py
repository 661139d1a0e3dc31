"""Ids, tokens and codes. Only a digest of a secret is ever stored."""

import hashlib
import secrets
from typing import Annotated

from msgspec import Meta

ID_PATTERN = "^[a-z0-9]{1,32}$"
Id = Annotated[str, Meta(pattern=ID_PATTERN)]

# Without 0, O, 1 and I, which people misread.
CODE_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def new_id() -> str:
    return secrets.token_hex(8)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_code(groups: int) -> str:
    """A secret to be copied by hand, of 20 bits a group."""
    return "-".join("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(groups))


def digest(secret: str) -> str:
    """Fast on purpose: these secrets are random, unlike passwords."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def code_digest(code: str) -> str:
    """The same for any letter case, spaces and dashes."""
    return digest("".join(filter(str.isalnum, code)).upper())
