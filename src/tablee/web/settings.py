"""What the operator chooses. `tablee serve` has a flag and a `TABLEE_*` variable for each."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tablee.tables.thinking.bot_service import default_workers


@dataclass(frozen=True)
class Settings:
    data: Path
    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = field(default=None, repr=False)
    public_url: str | None = None
    bot_pause: float = 0.6
    """Seconds before a bot's turn, so that people can follow the game."""
    rate_limits: bool = True
    bot_workers: int = field(default_factory=default_workers)
    trusted_proxies: tuple[str, ...] = ()
    metrics_token: str | None = field(default=None, repr=False)
    log_format: Literal["text", "json"] = "text"
    registration: Literal["open", "invitation", "closed"] = "open"
    invitation_code: str | None = field(default=None, repr=False)
    members_only: bool = False
