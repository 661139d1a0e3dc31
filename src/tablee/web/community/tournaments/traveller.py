"""The traveller of a duplicate round, and the part of it that waits for the expert's game."""

from typing import Any

from fastapi import APIRouter, Request, Response

from tablee.community.people.players import Player
from tablee.community.tournaments.duplicate import deals
from tablee.community.tournaments.duplicate.comparing import margin_of
from tablee.community.tournaments.duplicate.traveller import Parting, Traveller, partings
from tablee.community.tournaments.scoring import Pairing
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.community.common import PathId
from tablee.web.community.templating import page, part
from tablee.web.community.tournaments.pages import RoundNumber
from tablee.web.community.tournaments.presenting import presenter_of
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.responses import Content

router = APIRouter(include_in_schema=False)


@router.get("/tournaments/{tournament_id}/traveller")
async def traveller(
    request: Request, me: MaybeCaller, tournament_id: PathId, round: RoundNumber = 0, table: int = 0
) -> Response:
    values = await _values(request, me, tournament_id, round, table)
    return page(request, "tournaments/templates/duplicate/page.html", **values)


@router.get("/parts/tournaments/{tournament_id}/traveller")
async def sheet(
    request: Request, me: MaybeCaller, tournament_id: PathId, round: RoundNumber = 0, table: int = 0
) -> Response:
    values = await _values(request, me, tournament_id, round, table)
    markup = part(request, "tournaments/templates/duplicate/sheet.html", **values)
    return Content.of(markup.encode(), "text/html").respond(request, private=True)


async def _values(
    request: Request, me: Player | None, id: str, round: int, table: int
) -> dict[str, Any]:
    """By default the latest round that is over, compared with the `table` that did best."""
    community = community_of(request)
    seen = await community.tournaments.get(id)
    tournament, presenter = seen.tournament, presenter_of(seen, language_of(request))
    if not tournament.duplicate:
        text = _("Only a tournament with duplicate deals has travellers.")
        raise Refusal(Kind.NOT_FOUND, "no-traveller", text)
    last = min(tournament.revealed_round, seen.round)
    round = round if 0 < round <= seen.round else max(1, last)
    values = {"seen": seen, "tournament": tournament, "presenter": presenter}
    values |= {"round": round, "last": last, "margin_of": margin_of}
    if round > last:
        return values | {"sheet": None}
    sheet = Traveller(presenter.round(round), me.id if me else None)
    game, experts = deals.game_of(tournament), community.tournaments.expert_games
    # A round in which no game was finished must not be a free way to keep the workers busy.
    deal_id = deals.deal_id(tournament, round)
    expert = await experts.scores(deal_id, game) if sheet.compared else None
    rival = min(sheet.better, key=lambda each: each.number != table, default=None)
    return values | {
        "sheet": sheet,
        "game": game,
        "expert": expert,
        "expert_is_playing": bool(sheet.compared) and not expert and experts.can_play(game),
        "rival": rival,
        "partings": await _partings(request, sheet, rival),
    }


async def _partings(request: Request, sheet: Traveller, rival: Pairing | None) -> list[Parting]:
    if not (sheet.own and rival):
        return []
    tables = community_of(request).tables
    own, other = [await tables.revealed(each.table_id or "") for each in (sheet.own, rival)]
    return partings(own, other, sheet.seat)
