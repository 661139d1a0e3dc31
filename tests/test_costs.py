"""The benchmark of costs misses nothing. It is run by hand, since it measures time."""

import typer

from benchmarks.costs import club, commands, deals, routes, sockets
from tablee.cli.main import build_app


def without_notes(*names):
    return {name.partition(" (")[0] for name in names}


def commands_of(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in commands_of(command))
        else:
            yield name


async def test_every_route_and_socket_has_a_case(sqlite_node):
    assert sqlite_node.routes() == without_notes(
        *routes.CASES, *club.CASES, *deals.CASES, *sockets.CASES
    )


def test_every_command_has_a_case_or_a_reason():
    offered = set(commands_of(typer.main.get_command(build_app())))
    assert offered == without_notes(*commands.CASES, *commands.UNSIZED)
