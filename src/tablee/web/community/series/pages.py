"""The form for a new series, and each one's page and spreadsheet."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from babel.dates import get_day_names
from fastapi import APIRouter, Request, Response

from tablee.community.people import players
from tablee.community.series.service import SeriesSnapshot
from tablee.community.tournaments import lists, planning
from tablee.core.text import Text, _
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.common import Page, PathId
from tablee.web.community.series import shapes
from tablee.web.community.templating import page
from tablee.web.community.tournaments import spreadsheets
from tablee.web.community.tournaments.presenting import distinct_names, figure
from tablee.web.guards.throttles import DOWNLOADS, throttle
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of
from tablee.web.shell.qr import qr_svg
from tablee.web.shell.responses import Content

LINES_A_PAGE = 100
MOST = {
    "name": planning.MAX_NAME,
    "description": planning.MAX_DESCRIPTION,
    "tournaments": planning.MAX_IN_SERIES,
}

router = APIRouter(prefix="/series", include_in_schema=False)


@router.get("/new")
async def new_series(request: Request, _me: MaybeCaller) -> Response:
    return page(request, "series/templates/new.html", most=MOST)


@router.get("/{series_id}")
async def series(
    request: Request, me: MaybeCaller, series_id: PathId, number: Page = 1
) -> Response:
    community, language, my_id = community_of(request), language_of(request), me.id if me else ""
    seen = await community.series.get(series_id, my_id)
    organising = my_id == seen.organiser.id
    addable = partial(lists.outside_any_series, organiser_id=my_id)
    address, local_only = address_for(request)
    values = {
        "seen": seen,
        "series": seen.series,
        "organising": organising,
        "moderating": await community.db.read(partial(players.is_moderator, player_id=my_id)),
        "addable": await community.db.read(addable) if organising else [],
        "days": {day + 1: name for day, name in get_day_names("wide", locale=language).items()},
        "figure": partial(figure, language=language),
        "url": shapes.url_of(seen.series, address),
        "local_only": local_only,
        "most": MOST,
    }

    def render() -> Response:
        first = (number - 1) * LINES_A_PAGE
        return page(
            request,
            "series/templates/page.html",
            lines=seen.standings[first : first + LINES_A_PAGE],
            number=number,
            more=len(seen.standings) > first + LINES_A_PAGE,
            mine=next((line for line in seen.standings if line.player == my_id), None),
            names=_names(seen, language),
            **values,
        )

    return await in_thread(request, render)


@router.get("/{series_id}/qr.svg")
async def link_as_code(request: Request, _me: MaybeCaller, series_id: PathId) -> Response:
    seen = await community_of(request).series.get(series_id, None)
    url = shapes.url_of(seen.series, address_for(request)[0])
    picture = await in_thread(request, lambda: Content.of(qr_svg(url), "image/svg+xml"))
    return picture.respond(request, private=True)


@router.get("/{series_id}/standings.csv")
async def standings(request: Request, _me: MaybeCaller, series_id: PathId) -> Response:
    throttle(request, DOWNLOADS)
    seen, language = await community_of(request).series.get(series_id, None), language_of(request)
    data = await in_thread(request, lambda: spreadsheets.as_csv(_rows(seen, language), language))
    return spreadsheets.attachment(data, "text/csv", f"series-{series_id}.csv")


def _rows(seen: SeriesSnapshot, language: str) -> Iterator[list[Text | str | int]]:
    """Results that do not count are named in the last column, so that all stay numbers."""
    over = [line.tournament for line in seen.tournaments if line.tournament.status == "over"]
    titles = [
        f"{it.name} ({number}, {datetime.fromtimestamp(it.ended_at or 0, UTC):%Y-%m-%d})"
        for number, it in enumerate(over, 1)
    ]
    yield [_("Rank"), _("Player"), _("Points"), *map(spreadsheets.as_text, titles), _("Notes")]
    names = _names(seen, language)
    for line in seen.standings:
        scored = {it.tournament: figure(it.points, language) for it in line.results}
        dropped = ", ".join(str(it.tournament) for it in line.results if not it.counted)
        yield [
            line.place,
            spreadsheets.as_text(names[line.player]),
            figure(line.points, language),
            *(scored.get(number, "") for number in range(1, len(over) + 1)),
            _("Not counted: {numbers}", numbers=dropped) if dropped else "",
        ]


def _names(seen: SeriesSnapshot, language: str) -> dict[str, str]:
    ranked = {line.player for line in seen.standings}
    return distinct_names((it for it in seen.people.values() if it.id in ranked), language)
