"""A table's chat, and muting or blocking a player."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from tablee.community.matchmaking import challenges
from tablee.community.results.listings import listing
from tablee.community.social import chat, relations
from tablee.community.social.visibility.chat import chat_access
from tablee.core.languages import translate
from tablee.web.community.common import Done, PathId
from tablee.web.guards.throttles import CHAT, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of

router = APIRouter(prefix="/api", tags=["chat"])


class Chat(Struct):
    """The last lines, and the quick phrases in the caller's language.

    `lines` is empty unless the caller `can_read`. While the deal is `sealed`, only players can.
    """

    lines: list[chat.ChatLine]
    phrases: dict[str, str]
    can_write: bool
    can_read: bool
    sealed: bool


class RelationChoice(Struct):
    kind: relations.Relation


@router.get("/tables/{table_id}/chat", **described(Chat))
async def read_chat(request: Request, me: MaybeCaller, table_id: PathId) -> Response:
    language, reader = language_of(request), me.id if me else None
    phrases = {str(name): translate(text, language) for name, text in chat.PHRASES.items()}
    now = community_of(request).clock.now()

    def work(connection: Connection) -> Chat:
        access = chat_access(connection, listing(connection, table_id))
        lines = chat.recent_lines(connection, access, reader, language)
        may_write, may_read = access.may_write(reader, now), access.may_read(reader)
        return Chat(lines, phrases, may_write, may_read, access.table.sealed)

    return JsonResponse(await community_of(request).db.read(work))


@router.post("/tables/{table_id}/chat", **described(Done, chat.ChatMessage))
async def write_chat(request: Request, me: Caller, table_id: PathId) -> Response:
    words = await read_body(request, chat.ChatMessage)
    throttle(request, CHAT, me.id)
    community = community_of(request)
    db, now = community.db, community.clock.now()
    await db.write(lambda c: chat.say(db, c, table_id, me.id, words, now))
    return JsonResponse(Done())


@router.put("/players/{player_id}/relation", **described(Done, RelationChoice))
async def set_relation(request: Request, me: Caller, player_id: PathId) -> Response:
    """Mute hides a player's chat. Block does so both ways, and keeps the two apart."""
    choice = await read_body(request, RelationChoice)
    community = community_of(request)
    db = community.db
    await db.write(
        lambda c: relations.relate(db, community.streams, c, me.id, player_id, choice.kind)
    )
    if choice.kind == "block":
        await challenges.separate(db, community.tables, me.id, player_id)
    return JsonResponse(Done())
