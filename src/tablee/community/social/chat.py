"""A table's chat: storing lines and reading them back."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, Row, Select, func, insert, select

from tablee.community.people.invisible import one_line
from tablee.community.people.players import PUBLIC_COLUMNS, Player, player_in
from tablee.community.results.listings import listing
from tablee.community.social.visibility.chat import ChatAccess, chat_access, silenced_for
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import chat_lines, players

MAX_LINE = 300
LINES_SHOWN = 100
CHANNEL = "chat"
"""The payload is a table's id and its new line's number, or the id alone if old lines changed."""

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


class ChatMessage(Struct):
    """Either a `text` or a quick `phrase`."""

    text: str = ""
    phrase: Phrase | None = None


class ChatLine(Struct):
    """The `text` of a quick `phrase` is in the reader's language."""

    number: int
    player: Player
    text: str
    phrase: Phrase | None
    said_at: float

    def in_language(self, language: str) -> "ChatLine":
        return replace(self, text=text_of(self.text, self.phrase, language))


def say(
    db: Database,
    connection: Connection,
    table_id: str,
    player_id: str,
    message: ChatMessage,
    now: float,
) -> None:
    text, phrase = one_line(message.text), message.phrase
    if bool(text) == bool(phrase) or len(text) > MAX_LINE:
        refusal = _("Send a quick phrase, or a message of 1 to {limit} characters.", limit=MAX_LINE)
        raise Refusal(Kind.INVALID, "bad-message", refusal)
    access = chat_access(connection, listing(connection, table_id))
    if not access.may_write(player_id, now):
        if access.table.sealed:
            refusal = _("This deal is secret until all have played it.")
        elif access.may_read(player_id):
            refusal = _("Spectators can write once the game is over.")
        else:
            refusal = _("The chat of a finished game is for those who played or wrote in it.")
        raise Refusal(Kind.FORBIDDEN, "spectator", refusal)
    db.lock(connection, f"chat {table_id}")
    last = select(func.max(chat_lines.c.number)).where(chat_lines.c.table_id == table_id)
    number = (connection.scalar(last) or 0) + 1
    connection.execute(
        insert(chat_lines).values(
            table_id=table_id,
            number=number,
            player_id=player_id,
            text=text,
            phrase=phrase,
            said_at=now,
        )
    )
    db.notify(connection, CHANNEL, f"{table_id} {number}")


def redraw_lines_of(db: Database, connection: Connection, player_id: str) -> None:
    """Tell open pages to reload each chat that a player wrote in, as their lines have changed."""
    spoke_at = select(chat_lines.c.table_id).filter_by(player_id=player_id).distinct()
    for table_id in connection.scalars(spoke_at).all():
        db.notify(connection, CHANNEL, table_id)


def recent_lines(
    connection: Connection, access: ChatAccess, reader_id: str | None, language: str
) -> list[ChatLine]:
    """Those that the reader may see, the oldest first."""
    if (first := access.first_line(reader_id)) is None:
        return []
    readable = _lines(access.table.id, reader_id).where(chat_lines.c.number >= first)
    latest = readable.order_by(chat_lines.c.number.desc())
    rows = connection.execute(latest.limit(LINES_SHOWN)).all()
    return [_line(row).in_language(language) for row in reversed(rows)]


def line_at(connection: Connection, table_id: str, number: int) -> ChatLine | None:
    row = connection.execute(_lines(table_id, None).where(chat_lines.c.number == number)).first()
    return _line(row) if row else None


def _lines(table_id: str, reader_id: str | None) -> Select[*tuple[Any, ...]]:
    return (
        select(chat_lines, *PUBLIC_COLUMNS)
        .join_from(chat_lines, players, players.c.id == chat_lines.c.player_id)
        .where(chat_lines.c.table_id == table_id, ~silenced_for(reader_id))
    )


def _line(row: Row[*tuple[Any, ...]]) -> ChatLine:
    return ChatLine(row.number, player_in(row), row.text, row.phrase, row.said_at)


def text_of(text: str, phrase: Phrase | None, language: str) -> str:
    return translate(PHRASES[phrase], language) if phrase else text
