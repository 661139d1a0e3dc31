"""Reading a record back into a game. `State.record` writes one."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tablee.core.decoding import decode_text
from tablee.core.errors import InvalidRecord, TableeError
from tablee.core.game import AnyState
from tablee.core.registry import game_class
from tablee.core.state import FROM_A_POSITION, RECORD_FORMAT, replay_moves
from tablee.core.text import Text, _, excerpt
from tablee.core.view import Departure

MAX_RECORD_BYTES = 4_000_000
MAX_RECORD_MOVES = 50_000
MAX_RECORD_SHUFFLES = 50_000
MAX_RECORD_DEPARTURES = 100


class _Header(msgspec.Struct):
    format: int


class RecordFields(msgspec.Struct):
    game: str
    shuffles: list[list[str]]
    moves: list[str]
    rules_version: int = 1
    options: dict[str, Any] = {}
    left: list[Departure] = []
    scores: list[int] | None = None
    winners: list[int] | None = None
    position: str | None = None


def read_record(data: bytes) -> dict[str, Any]:
    """The JSON object in a saved file, not yet checked against the rules."""
    if len(data) > MAX_RECORD_BYTES:
        raise InvalidRecord(
            _("A record cannot be larger than {size} MB.", size=MAX_RECORD_BYTES // 1_000_000)
        )
    try:
        text = decode_text(data)
    except UnicodeError:
        raise InvalidRecord(
            _("This is not a game record: it is not text, or its encoding is damaged.")
        ) from None
    if not text.strip():
        raise InvalidRecord(_("The file is empty."))
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InvalidRecord(
            _(
                "This is not a game record: the JSON is broken at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (RecursionError, ValueError):
        raise InvalidRecord(
            _("This is not a game record: it is nested too deeply, or holds a huge number.")
        ) from None
    if not isinstance(record, dict):
        raise InvalidRecord(_("This is not a game record: it must be one JSON object."))
    return record


def replay(record: Mapping[str, Any]) -> AnyState:
    """The state after the record's moves."""
    *_earlier, last = positions(record)
    return last


def positions(record: Mapping[str, Any]) -> Iterator[AnyState]:
    """The state before each move, then the last one. It is one object, changed in place."""
    fields = _fields(record)
    for state in replay_moves(_deal(fields), fields.moves, fields.left):
        _check_shuffles(fields, state)
        if state.ply == len(fields.moves):
            _check_result("scores", fields.scores, state.scores())
            _check_result("winners", fields.winners and sorted(fields.winners), state.winners)
        yield state


def _fields(record: Mapping[str, Any]) -> RecordFields:
    try:
        # A later format may have other fields, so its number is read first.
        found = msgspec.convert(record, _Header).format
        if found not in (RECORD_FORMAT, FROM_A_POSITION):
            raise InvalidRecord(
                _(
                    "This record has format {found}, and this release reads formats 1 and 2.",
                    found=excerpt(found),
                )
            )
        _check_lengths(record)
        # In the first format the key means nothing, and unknown keys are ignored.
        known = record if found == FROM_A_POSITION else {**record, "position": None}
        fields = msgspec.convert(known, RecordFields)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InvalidRecord(_misshapen(str(error))) from None
    if found == FROM_A_POSITION and fields.position is None:
        raise InvalidRecord(_("This is not a game record: “{field}” is missing.", field="position"))
    for departure in fields.left:
        if not 0 <= departure.ply <= len(fields.moves):
            raise InvalidRecord(
                _(
                    "A player leaves at ply {ply}, which the record does not have.",
                    ply=excerpt(departure.ply),
                )
            )
    return fields


def _misshapen(complaint: str) -> Text:
    """msgspec's complaint, in words that can be translated."""
    place = found[1] if (found := re.search(r"`\$\.([^`]+)`$", complaint)) else ""
    if missing := re.match(r"Object missing required field `(\w+)`", complaint):
        field = f"{place}.{missing[1]}".lstrip(".")
        return _("This is not a game record: “{field}” is missing.", field=excerpt(field))
    if place:
        return _("This is not a game record: “{field}” has a wrong value.", field=excerpt(place))
    return _("This is not a game record: {cause}.", cause=excerpt(complaint, 120))


def _check_lengths(record: Mapping[str, Any]) -> None:
    """Refuse overlong lists before any work is spent on their items."""

    def length(key: str) -> int:
        return len(items) if isinstance(items := record.get(key), list | tuple) else 0

    if length("moves") > MAX_RECORD_MOVES:
        raise InvalidRecord(_("A record cannot have more than {n} moves.", n=MAX_RECORD_MOVES))
    if length("shuffles") > MAX_RECORD_SHUFFLES:
        raise InvalidRecord(
            _("A record cannot have more than {n} shuffles.", n=MAX_RECORD_SHUFFLES)
        )
    if length("left") > MAX_RECORD_DEPARTURES:
        raise InvalidRecord(_("This record has more departures than players."))


def _deal(fields: RecordFields) -> AnyState:
    try:
        game = game_class(fields.game).from_options(fields.options, fields.rules_version)
        return game.new(shuffles=fields.shuffles, position=fields.position)
    except TableeError as error:
        raise InvalidRecord(error.text) from error


def _check_shuffles(fields: RecordFields, state: AnyState) -> None:
    if len(state.shuffles) > len(fields.shuffles):
        raise InvalidRecord(
            _(
                "The record lacks shuffle {number}, which is needed at ply {ply}.",
                number=len(fields.shuffles) + 1,
                ply=state.ply,
            )
        )


def _check_result(name: str, claimed: list[int] | None, actual: list[int] | None) -> None:
    if claimed is not None and claimed != actual:
        raise InvalidRecord(
            _(
                "The record gives {name} {claimed}, but its moves lead to {actual}.",
                name=name,
                claimed=excerpt(claimed),
                actual=_("an unfinished game") if actual is None else actual,
            )
        )
