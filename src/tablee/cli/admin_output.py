"""Formats moderation reports and the moderation log for `tablee admin`."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from statistics import median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablee.community.moderation.audit_log import AuditEntry
    from tablee.community.moderation.evidence import TurnTimes
    from tablee.community.moderation.reports import FiledReport
    from tablee.community.people.players import Player
    from tablee.community.results.listings import Listing
    from tablee.tables.model.pace import Pace

TURNS_SHOWN = 10


def describe(report: "FiledReport") -> str:
    title = f"{report.id}  {_date(report.created_at)}  {report.reason}"
    facts = [f"  {label:<9}{value}" for label, value in _facts(report) if value]
    return "\n".join([title + "  (handled)" * report.handled, *facts])


def describe_act(act: "AuditEntry") -> str:
    who = act.moderator.name if act.moderator else "(tablee admin)"
    parts = _date(act.at), who, act.action, _person(act.player) if act.player else "", act.detail
    return "  ".join(filter(None, (*parts, _table(act.table) if act.table else "")))


def _table(table: "Listing") -> str:
    seated = [seat for seat in table.seats if seat.kind != "open"]
    names = (seat.player.name if seat.player else f"bot:{seat.level}" for seat in seated)
    return f"({table.game}: {', '.join(names)})"


def _facts(report: "FiledReport") -> Iterator[tuple[str, str | None]]:
    yield "about", _person(report.player)
    if report.name != report.player.name:
        yield "then", f"called {report.name}"
    yield "from", _person(report.reporter)
    if report.expires_at:
        yield "kept", f"until {_date(report.expires_at)}"
    yield "details", report.details
    if report.turns:
        yield from _turns(report.turns)
    else:
        yield "table", report.table
    if report.sealed:
        yield "said", "(shown once all have played this deal)"
    for line in report.chat:
        yield "said", line


def _turns(turns: "TurnTimes") -> Iterator[tuple[str, str | None]]:
    terms = [turns.game, _pace(turns.pace), "rated" if turns.rated else "unrated", turns.status]
    yield "table", f"{turns.table} ({', '.join(terms)})"
    yield "turns", _summary(turns.seconds)
    yield "latest", " ".join(map(_duration, turns.seconds[-TURNS_SHOWN:]))
    yield "others", _summary(turns.others_seconds)
    if turns.waiting is not None:
        yield "to move", f"for {_duration(turns.waiting)} so far"
    yield "left", turns.left


def _summary(seconds: Sequence[float]) -> str | None:
    if not seconds:
        return None
    return f"{len(seconds)}, median {_duration(median(seconds))}, longest {_duration(max(seconds))}"


def _pace(pace: "Pace | None") -> str:
    if pace is None:
        return "no clock"
    if pace.days:
        return f"{pace.days} d a turn"
    return f"{_duration(pace.allowance)} + {pace.increment} s"


def _duration(seconds: float) -> str:
    """Such as 0:07, 12:30 or 50:00:00."""
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def _person(player: "Player") -> str:
    return f"{player.name} ({player.kind} {player.id})"


def _date(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC"
