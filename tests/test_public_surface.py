"""What programs may rely on. `public_surface.txt` only ever gains lines.

To add the new ones: python -m tests.test_public_surface
"""

import dataclasses
import importlib
import inspect
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from fastapi.routing import iter_route_contexts

import tablee
from tablee.cli.main import build_app
from tablee.web.app import create_app
from tablee.web.settings import Settings
from tablee.web.site import Site

SNAPSHOT = Path(__file__).with_name("public_surface.txt")
MODULES = ["", ".authoring", ".batch", ".gymnasium", ".openspiel", ".pettingzoo", ".testing"]
PARTS_OF_PAGES = re.compile(r"/static|^/v/|^/parts/|^/visitor|\.(js|svg)$")
# Members that the docs name. The others are internal, even without an underscore.
MEMBERS = {
    "Game": "new parse_move all_moves deck sample_state view_from_dict max_length describe explain "
    "rule_of_thumb board_layout reveals tutorial _deal rules_version older_rules_versions",
    "State": "ply winners legal_moves play scores leave copy view record cards _legal_moves _check "
    "_apply _finished _view _unshare _resume places ending _ranking_keys _why_finished",
    "View": "to_dict",
    "Shuffler": "shuffle",
    "Batch": "step",
}


def callable_lines(name, value):
    yield f"python {name}"
    if not callable(value) or (inspect.isclass(value) and issubclass(value, (Exception, dict))):
        return
    for place, parameter in enumerate(inspect.signature(value).parameters.values()):
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"python {name}({place}: {parameter.name}{default})"


def python_lines():
    for suffix in MODULES:
        module = importlib.import_module(f"tablee{suffix}")
        for name in module.__all__:
            value = getattr(module, name)
            yield from callable_lines(f"tablee{suffix}.{name}", value)
            for member in MEMBERS.get(name, "").split():
                yield from callable_lines(f"tablee{suffix}.{name}.{member}", getattr(value, member))
    for field in dataclasses.fields(tablee.Simulation):
        yield f"python tablee.Simulation.{field.name}"


def game_lines():
    for name in tablee.game_names():
        game = tablee.load(name)
        for option in game.declared_options:
            yield f"game {name} option {option.name}={option.default} of {list(option.choices)}"
        for field in game.new(seed=0).view(0).to_dict():
            yield f"game {name} view.{field}"
        yield f"game {name} actions {len(game.all_moves())}"
        yield f"game {name} observation {game.encoding().observation_size}"


def command_lines(command, name="tablee"):
    yield f"command {name}"
    for parameter in command.params:
        for flag in [*parameter.opts, *parameter.secondary_opts]:
            yield f"command {name} {flag}"
        if parameter.envvar:
            yield f"variable {parameter.envvar}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_lines(inner, f"{name} {word}")


def route_lines():
    with TemporaryDirectory() as folder:
        app = create_app(Site(Settings(data=Path(folder))))
    for route in iter_route_contexts(app.routes):
        if not PARTS_OF_PAGES.search(route.path):
            for method in {*(route.methods or ["WS"])} - {"HEAD"}:
                yield f"route {method} {route.path}"
    for name, shape in app.openapi()["components"]["schemas"].items():
        for field in shape.get("properties", ()):
            yield f"shape {name}.{field}"


def surface():
    commands = command_lines(typer.main.get_command(build_app()))
    return {*python_lines(), *game_lines(), *commands, *route_lines()}


def recorded():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


def test_nothing_public_is_gone_or_changed():
    assert sorted(recorded() - surface()) == []


def test_all_that_is_public_is_recorded():
    assert sorted(surface() - recorded()) == [], "run: python -m tests.test_public_surface"


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(recorded() | surface())), "utf-8")
