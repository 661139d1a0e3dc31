"""The cases of tournaments, friends and moderation."""

from benchmarks.costs.routes import Cases, account
from tablee.community.people.invitations import InvitationTerms
from tablee.web.shell.cookies import GUESTS_COOKIE
from tests.support.servers.community import beat, operator
from tests.support.servers.duplicate import play_out
from tests.support.servers.series import season
from tests.support.servers.tournaments import IN_PERSON, PLAN, evening

TOURNAMENT = "/api/tournaments/{tournament_id}"
SERIES = "/api/series/{series_id}"
DESK = "/parts/moderation"
CASES = Cases()
case, plain, given = CASES.case, CASES.plain, CASES.given
_COMPARED = {}
"""By world, since its games take long to play."""


async def entered(world, start=False, **plan):
    """One at a time, since a player can be in only so many."""
    club = await evening(world.node, organiser=await world.new_account(), **plan | {"rounds": 3})
    await club.enter(*world.people)
    world.leftovers.push_async_callback(club.do, "cancel")
    if start:
        await club.do("start")
    return {"by": club.organiser, "path": {"tournament_id": club.id}}


async def started(world):
    return await entered(world, start=True)


async def finished(world):
    """Read afresh, and not from what the site remembers."""
    world.site.community.tournaments._cache.clear()
    return {"path": {"tournament_id": world.club.id}}


async def in_a_series(world):
    """The finished tournament, alone in a series of its organiser's."""
    series = await season(world.club.organiser)
    await series.do("PUT", f"/tournaments/{world.club.id}")
    world.leftovers.push_async_callback(series.attempt, "DELETE")
    world.site.community.series._places.clear()
    path = {"series_id": series.id, "tournament_id": world.club.id}
    return {"by": series.organiser, "path": path}


async def compared(world):
    """A duplicate round that is over, for a player who has a better game to look at."""
    if (club := _COMPARED.get(world)) is None:
        plan = {"organiser": await world.new_account(), "duplicate": True, "rounds": 1}
        club = _COMPARED[world] = await evening(world.node, **plan)
        await club.enter(*world.people[: 6 * world.scale])
        await club.do("start")
        for game in await club.games():
            await play_out(world.node, game)
    last = club.players[(await club.see())["standings"][-1]["id"]]
    return {"by": last, "path": {"tournament_id": club.id}}


async def moderating(world):
    player = await world.new_account()
    await beat(player, world.ben)
    await world.ben.post("/api/reports", {"player": player.id, "reason": "other"})
    return {"by": world.moderator, "path": {"player_id": player.id, "report_id": player.id}}


async def guest_set_aside(world):
    guest = await world.new_guest()
    await beat(world.ben, guest)
    cookie = {"Cookie": f"{GUESTS_COOKIE}={guest.token}"}
    return {"by": world.nobody, "headers": cookie, "path": {"guest_id": guest.id}}


given(guest_set_aside, "POST /parts/guests/{guest_id}", "DELETE /parts/guests/{guest_id}")
plain("GET /players", "GET /parts/friends", "GET /tournaments", "GET /tournaments/new")
plain(*(f"GET /api/{path}" for path in ("directory", "friends", "me/privacy", "tournaments")))
given(account, "PUT /api/friends/{player_id}", "DELETE /api/friends/{player_id}")
given(account, "PATCH /api/me/privacy", body={"unlisted": True})
given(account, "POST /api/tournaments", body=PLAN)
given(account, "POST /parts/inbox/renames-seen")
given(finished, f"GET {TOURNAMENT}", "GET /parts/tournaments/{tournament_id}")
for _page in "", "/screen", "/qr.svg", "/standings.csv", "/records.zip":
    given(finished, f"GET /tournaments/{{tournament_id}}{_page}")
given(compared, *(f"GET {at}/tournaments/{{tournament_id}}/traveller" for at in ("", "/parts")))
given(entered, *(f"POST {TOURNAMENT}/{act}" for act in ("join", "leave", "start")))
given(
    started, *(f"POST {TOURNAMENT}/{act}" for act in ("pause", "resume", "keep-forfeits", "cancel"))
)
given(entered, "GET /tournaments/{tournament_id}/edit", f"POST {TOURNAMENT}/copy")
given(entered, "POST /parts/tournaments/{tournament_id}/time-seen")
plain("GET /api/series", "GET /series/new")
given(account, "POST /api/series", body={"name": "Autumn season"})
given(in_a_series, *(f"GET /series/{{series_id}}{it}" for it in ("", "/qr.svg", "/standings.csv")))
given(
    in_a_series, f"GET {SERIES}", f"PATCH {SERIES}", f"DELETE {SERIES}", f"DELETE {SERIES}/weekly"
)
given(in_a_series, *(f"{it} {SERIES}/tournaments/{{tournament_id}}" for it in ("PUT", "DELETE")))
given(moderating, *(f"GET /moderation{page}" for page in ("", "/invitations", "/club", "/log")))
given(moderating, "GET /moderation/players/{player_id}", path={})
given(moderating, f"POST {DESK}/reports/{{report_id}}/dismiss")
given(moderating, f"POST {DESK}/invitations", f"POST {DESK}/club", body={})
for _act in "ban", "unban":
    given(moderating, f"POST {DESK}/players/{{player_id}}/{_act}")


@case(f"PATCH {TOURNAMENT}")
async def _(world):
    return await entered(world) | {"body": {"starts_at": world.site.clock.now() + 3600}}


@case(f"PUT {SERIES}/weekly")
async def _(world):
    planned = await entered(world)
    weekly = {"tournament": planned["path"]["tournament_id"], "weekday": 5, "time": "19:30"}
    path = {"series_id": (await season(planned["by"])).id}
    return planned | {"path": path, "body": weekly | {"zone": "Europe/Paris"}}


@case(f"POST {TOURNAMENT}/remove")
async def _(world):
    return await started(world) | {"body": {"player": world.people[0].id}}


@case(f"POST {TOURNAMENT}/add")
async def _(world):
    return await entered(world, **IN_PERSON) | {"body": {"name": world.new_name()}}


@case(f"POST {TOURNAMENT}/report")
async def _(world):
    report = {"by": world.people[0], "body": {"round": 1, "scores": [58, 31]}}
    return await entered(world, start=True, **IN_PERSON) | report


@case(f"POST {TOURNAMENT}/correct (a knockout in person)")
async def _(world):
    cup = await entered(world, start=True, **IN_PERSON | {"format": "knockout", "games": 3})
    seen = await world.site.community.tournaments.get(cup["path"]["tournament_id"])
    return cup | {"body": {"round": 1, "player": seen.seeded[-1], "scores": [58, 31]}}


@case("GET /tournaments/{tournament_id} (a bracket)")
async def _(world):
    return await entered(world, start=True, **IN_PERSON | {"format": "knockout"})


@case("GET /parts/real-tables/{game}")
async def _(world):
    await entered(world, start=True, **IN_PERSON)
    return {"by": world.people[0], "path": {"game": "lost-cities"}}


@case(f"POST {TOURNAMENT}/correct")
async def _(world):
    correction = {"round": 1, "player": world.people[0].id, "places": None}
    return await finished(world) | {"by": world.club.organiser, "body": correction}


@case(f"POST {DESK}/players/{{player_id}}/rename")
async def _(world):
    return await moderating(world) | {"body": {"text": world.new_name()}}


@case(f"POST {DESK}/close-table")
async def _(world):
    return {"by": world.moderator, "body": {"text": (await world.long_table())["id"]}}


@case(f"POST {DESK}/tournaments/{{tournament_id}}/cancel")
async def _(world):
    return await started(world) | {"by": world.moderator}


@case(f"POST {DESK}/tournaments/{{tournament_id}}/rename")
async def _(world):
    return await finished(world) | {"by": world.moderator, "body": {"text": world.new_name()}}


@case(f"POST {DESK}/series/{{series_id}}/rename")
async def _(world):
    return await in_a_series(world) | {"by": world.moderator, "body": {"text": world.new_name()}}


@case(f"POST {DESK}/invitations/{{invitation_id}}/revoke")
async def _(world):
    invitation, _code = await operator(world.node).invite(InvitationTerms())
    return {"by": world.moderator, "path": {"invitation_id": invitation.id}}
