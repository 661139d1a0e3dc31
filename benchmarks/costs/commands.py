"""A case for each command. It sets a world up, and returns the command's arguments."""

from benchmarks.costs.club import started
from benchmarks.costs.world import LONG_GAMES
from tablee.storage.backup import back_up
from tablee.storage.location import find_database
from tests.support.servers.community import beat, operator

UNSIZED = {
    "serve": "runs until it is stopped; `benchmarks.load history` times its start",
    "compile": "takes no input",
    "connect": "runs until it is stopped",
    "train": "repeats the same step as often as it is told to",
}


def _on_site(world, *arguments):
    return [*arguments, "--data", world.folder / "data"]


async def backup(world):
    return _on_site(world, "backup", world.folder / world.new_name())


async def restore(world):
    file = world.folder / world.new_name()
    await back_up(find_database(world.folder / "data", None), file)
    return ["restore", file, "--data", world.folder / world.new_name()]


async def score(world):
    file = world.folder / "sheet.txt"
    file.write_text("Red: x 3 5 7\n" + "\n" * 2000 * world.scale + "Blue: 2 4\n")
    return ["score", file]


async def arena(world):
    return ["arena", "lost-cities", "random", "random", "--games", 4 * world.scale, "--jobs", 1]


async def export(world):
    return _on_site(world, "export")


async def reports(world):
    return _on_site(world, "admin", "reports")


async def cancel_tournament(world):
    club = await started(world)
    return _on_site(world, "admin", "cancel-tournament", club["path"]["tournament_id"])


async def invite(world):
    return _on_site(world, "admin", "invite")


async def log(world):
    return _on_site(world, "admin", "log")


async def dismiss(world):
    accused = await world.new_guest()
    await world.ben.post("/api/reports", {"player": accused.id, "reason": "other"})
    (report,) = await operator(world.node).reports(False, about=accused.id)
    return _on_site(world, "admin", "dismiss", report.id)


async def transfer(world):
    return _on_site(world, "admin", "transfer", (await world.new_guest()).id)


async def close_table(world):
    return _on_site(world, "admin", "close-table", (await world.long_table())["id"])


def on_a_player(action, *more):
    async def prepare(world):
        player = await world.new_account()
        await beat(player, world.ben)
        await world.long_table(player, world.ben)
        return _on_site(world, "admin", action, player.id, *(each(world) for each in more))

    return prepare


def on_a_record(command, game):
    async def prepare(world):
        return [command, world.folder / f"{game}.json"]

    return prepare


CASES = {
    **{case.__name__: case for case in (backup, restore, export, score, arena)},
    **{
        f"{command} ({game})": on_a_record(command, game)
        for command in ("replay", "analyse")
        for game in LONG_GAMES
    },
    "admin reports": reports,
    "admin dismiss": dismiss,
    "admin close-table": close_table,
    "admin rename": on_a_player("rename", lambda world: world.new_name()),
    "admin cancel-tournament": cancel_tournament,
    "admin invite": invite,
    "admin log": log,
    "admin transfer": transfer,
    **{
        f"admin {action}": on_a_player(action)
        for action in ("ban", "unban", "reset-password", "promote", "demote")
    },
}
