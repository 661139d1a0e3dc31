"""What people say at a table."""

import unicodedata
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select

from tablee.community.events import Events, chat_changed
from tablee.community.players import PUBLIC_COLUMNS, Player, player_in
from tablee.community.seating import Listing, listing
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.storage.database import Database
from tablee.storage.schema.community import chat_lines, players, relations
from tablee.tables.refusals import Kind, Refusal

MAX_LINE = 300
LINES_SHOWN = 100

Phrase = Literal["hello", "luck", "nice", "oops", "wait", "thanks", "good-game", "again"]
PHRASES: dict[Phrase, Text] = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Nice move!"),
    "oops": _("Oops!"),
    "wait": _("One moment, please."),
    "thanks": _("Thanks!"),
    "good-game": _("Good game!"),
    "again": _("Another one?"),
}
# These would reorder the text around a line.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Words(Struct):
    """Either a `text` or a quick `phrase`."""

    text: str = ""
    phrase: Phrase | None = None


class Line(Struct):
    """The `text` of a quick `phrase` is in the reader's language."""

    number: int
    player: Player
    text: str
    phrase: Phrase | None
    said_at: float


def one_line(typed: str) -> str:
    """Text as it was typed, but for line breaks and characters that no page could show."""
    shown = (" " if _is_hidden(char) else char for char in typed)
    return " ".join("".join(shown).split())


def may_write(table: Listing, player_id: str | None) -> bool:
    return table.status != "playing" or player_id in table.player_ids


def say(
    db: Database,
    events: Events,
    connection: Connection,
    table_id: str,
    player_id: str,
    words: Words,
    now: float,
) -> None:
    text, phrase = one_line(words.text), words.phrase
    if bool(text) == bool(phrase) or len(text) > MAX_LINE:
        refusal = _("Send a quick phrase, or a message of 1 to {limit} characters.", limit=MAX_LINE)
        raise Refusal(Kind.INVALID, "bad-message", refusal)
    if not may_write(listing(connection, table_id), player_id):
        raise Refusal(Kind.FORBIDDEN, "spectator", _("Spectators can write once the game is over."))
    db.lock(connection, f"chat {table_id}")
    last = select(func.max(chat_lines.c.number)).where(chat_lines.c.table_id == table_id)
    connection.execute(
        insert(chat_lines).values(
            table_id=table_id,
            number=(connection.scalar(last) or 0) + 1,
            player_id=player_id,
            text=text,
            phrase=phrase,
            said_at=now,
        )
    )
    events.publish(connection, [chat_changed(table_id)])


def recent_lines(
    connection: Connection, table_id: str, reader_id: str | None, language: str
) -> list[Line]:
    """Oldest first, without the lines of banned players or of those the reader has silenced."""
    silenced = select(relations.c.other_id).where(relations.c.player_id == reader_id)
    rows = connection.execute(
        select(chat_lines, *PUBLIC_COLUMNS)
        .join_from(chat_lines, players, players.c.id == chat_lines.c.player_id)
        .where(chat_lines.c.table_id == table_id, ~players.c.banned, players.c.id.not_in(silenced))
        .order_by(chat_lines.c.number.desc())
        .limit(LINES_SHOWN)
    )
    return [
        Line(
            row.number,
            player_in(row),
            text_of(row.text, row.phrase, language),
            row.phrase,
            row.said_at,
        )
        for row in reversed(rows.all())
    ]


def text_of(text: str, phrase: Phrase | None, language: str) -> str:
    return translate(PHRASES[phrase], language) if phrase else text


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES
