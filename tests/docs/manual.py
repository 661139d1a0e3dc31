"""Finds the names that a page of the manual shows and the product lacks.

Each check takes a page's Markdown and yields what is missing. Only code is read: fenced blocks, and
spans between backticks. A word in capitals, such as `ID` or `GAME`, stands for any value.
"""

import ast
import inspect
import pkgutil
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from fastapi.routing import iter_route_contexts

import tablee
from tablee.cli.main import build_app
from tablee.core.shuffles import Shuffler
from tablee.web.app import create_app
from tablee.web.settings import Settings
from tablee.web.shell.assets.files import site_files
from tablee.web.site import Site
from tests.support.paths import ROOT

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
METHODS = "GET|POST|PUT|PATCH|DELETE|WS"
FLAG = r"(?<![\w-])--?[a-z][\w-]*"
SUFFIXES = "py|js|ts|css|html|svg|json|po|md|txt|toml|yaml|npz|sqlite3"
FOLDERS = "src", "tests", "docs", "examples", "benchmarks", "scripts", "locks", ".ci"
KIT = "/static/js/board.js", "/static/js/kit/step-board.js", "/static/js/kit/round-board.js"
OTHERS = {"max_connections", "require_auth", "reverse_proxy", "light-dark"}
OTHERS |= {"player_0", "player_1", "tablee-schema-NNNN.sqlite3"}
"""Words of other programs, and words that Tablée puts together as it runs."""


def prose(page):
    return BLOCK.sub("", page)


def spans(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page) if language in languages]


def code(page):
    """Every span, and every line of a block."""
    return spans(page) + [line for _, text in BLOCK.findall(page) for line in text.splitlines()]


def shell_lines(page):
    lines = [line for text in blocks(page, "sh", "console") for line in text.splitlines()]
    return spans(page) + [line.partition(" #")[0] for line in lines]


def bare_names(text):
    """The spans that are one name, or one call of it."""
    return [found[1] for span in spans(text) if (found := re.fullmatch(r"@?(\w+)(\(.*\))?", span))]


@cache
def repository():
    """The paths of its files and folders."""
    found = [*ROOT.iterdir(), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]
    # A deleted folder lives on while it holds bytecode.
    files = [path for path in found if path.is_file() and "__pycache__" not in path.parts]
    inside = {path.relative_to(ROOT) for path in files}
    return {each.as_posix() for path in inside for each in (path, *path.parents)}


@cache
def source(*folders):
    """All the text in these folders or files, but for the manual and these checks of it."""
    paths = [
        ROOT / name
        for name in sorted(repository())
        if name.startswith(folders) and not name.startswith("tests/docs/")
    ]
    wanted = {".py", ".js", ".ts", ".css", ".html", ".toml", ".yaml", ""}
    return "\n".join(p.read_text("utf-8") for p in paths if p.suffix in wanted and p.is_file())


@cache
def words_of(*folders):
    text = source(*folders)
    return {*re.findall(r"\w+", text), *re.findall(r"[\w-]+", text)}


def resolved(name):
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return None


def unknown_keywords(function, arguments):
    keywords = re.findall(r"(?:^|, )(\w+)=", arguments)
    parameters = inspect.signature(function).parameters if keywords else {}
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return [] if takes_any else [word for word in keywords if word not in parameters]


def python_names(page):
    for line in code(page):
        for name, arguments in re.findall(r"(?<![\w/.-])(tablee(?:[.:]\w+)+)(?:\(([^()]*))?", line):
            if re.search(rf"\.({SUFFIXES}|service)$|^tablee:", name):
                continue
            if (found := resolved(name)) is None:
                yield name
            else:
                yield from (f"{name}({word}=)" for word in unknown_keywords(found, arguments))
    for block in blocks(page, "python", "py"):
        for node in ast.walk(ast.parse(block)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("tablee"):
                names = [f"{node.module}.{each.name}" for each in node.names]
                yield from (name for name in names if resolved(name) is None)


def script(address):
    return site_files().bodies.get(address, b"").decode()


def exports(module, name):
    if not module.startswith("/"):
        return hasattr(resolved(module), name)
    declared = rf"^export (async )?(function|class|const|let) {name}\b"
    return re.search(rf"{declared}|^export {{[^}}]*\b{name}\b", script(module), re.MULTILINE)


def imported_names(page):
    """In a script's imports, in a row that starts with modules, and in "`A`, from `module`"."""
    claims = [
        ([module], re.findall(r"(\w+)(?: as \w+)?", names))
        for block in blocks(page, "js")
        for names, module in re.findall(r'import {([^}]*)} from "([^"]+)"', block)
    ]
    for first, rest in re.findall(r"^\| (`tablee\.[^|]*)\|([^|]*)\|$", page, re.MULTILINE):
        if all(inspect.ismodule(resolved(each)) for each in spans(first) if "(" not in each):
            modules = [each for each in spans(first) if "(" not in each]
            claims.append((modules, re.findall(r"(?<!for )`(\w+)`", rest)))
    for sentence in re.split(r"(?<=[.:|])\s", prose(page)):
        found = re.match(r"(.*)from\s`(tablee[\w.]*|/static/\S+\.js)`", sentence, re.DOTALL)
        if found and (found[2].startswith("/") or inspect.ismodule(resolved(found[2]))):
            claims.append(([found[2]], bare_names(found[1])))
    for modules, names in claims:
        for name in names if modules else ():
            if not any(exports(module, name) for module in modules):
                yield f"{name} from {' or '.join(modules)}"


@cache
def instances():
    """What the manual calls `game`, `state` and so on."""
    game = tablee.load("lost-cities")
    state = game.new(seed=0)
    return {
        "game": game,
        "state": state,
        "view": state.view(0),
        "bot": tablee.bot(game, "random"),
        "shuffler": Shuffler,
    }


def in_the_kit(name):
    member = rf"^  (async |get )?{name}( =|\(|;)"
    return any(re.search(member, script(address), re.MULTILINE) for address in KIT)


def members(page):
    """As `state.play(move)` or `this.draft`, or in a column headed "method" or "member"."""
    for span in spans(page):
        found = re.match(r"(\w+)\.(\w+)(?:\(([^()]*))?", span)
        if not found or re.fullmatch(SUFFIXES, found[2]):
            continue
        owner, name, arguments = found.groups("")
        if owner == "this" and not in_the_kit(name):
            yield f"this.{name}"
        elif owner in instances() and not hasattr(instances()[owner], name):
            yield f"{owner}.{name}"
        elif owner in instances():
            unknown = unknown_keywords(getattr(instances()[owner], name), arguments)
            yield from (f"{owner}.{name}({word}=)" for word in unknown)
    bases = tablee.Game, tablee.State
    known = {name for base in bases for name in (*dir(base), *inspect.get_annotations(base))}
    for rows in re.findall(r"^\| (?:method|member) \|.*\n((?:\|.*\n?)+)", page, re.MULTILINE):
        for row in rows.splitlines():
            names = bare_names(row.split("|")[1])
            yield from (name for name in names if name not in known and not in_the_kit(name))


def words(page):
    """Any other span that looks like a function, a class, a field or an error's code."""
    known = words_of("src", "examples", "benchmarks", "scripts", "pyproject.toml", "tests/support")
    known = known | OTHERS
    in_code = r"\w+_\w+|[a-z]+(-[a-z]+)+|[A-Za-z][a-z]+([A-Z][a-z]+)+"
    for span in spans(page):
        if found := re.fullmatch(r"(?:await |@)?([\w-]+)(\(.*\))?", span):
            name, is_call = found.groups()
            looks_like_code = (is_call or re.fullmatch(in_code, name)) and not name.isupper()
            # Prometheus adds this ending to a counter's name.
            if looks_like_code and not {name, name.removesuffix("_total")} & known:
                yield name


@cache
def command_line():
    return typer.main.get_command(build_app())


def all_commands(command):
    yield command
    for inner in getattr(command, "commands", {}).values():
        yield from all_commands(inner)


def flags_of(*commands):
    options = [option for command in commands for option in command.params]
    return {"--help", *(flag for each in options for flag in (*each.opts, *each.secondary_opts))}


def faults_of_a_command(text):
    """`text` is what follows `tablee`."""
    path = [command_line()]
    for word in text.split():
        if not hasattr(path[-1], "commands") or not re.fullmatch(r"[a-z][a-z-]*", word):
            break
        if word not in path[-1].commands:
            return [word]
        path.append(path[-1].commands[word])
    return [flag for flag in re.findall(FLAG, text) if flag not in flags_of(path[-1])]


def commands(page):
    for line in shell_lines(page):
        line = re.sub(r'"[^"]*"', "TEXT", line)
        for text in re.findall(r"(?:^|[|&$] |=\S+ )tablee ([^|&]*)", line):
            yield from (f"tablee … {fault}" for fault in faults_of_a_command(text))
        for text in re.findall(r"^scripts/(serve .*)", line):
            yield from (f"scripts/serve {fault}" for fault in faults_of_a_command(text))
        for module, text in re.findall(r"python -m ((?:benchmarks|tests)[\w.]*)(.*)", line):
            path = module.replace(".", "/")
            if not {f"{path}.py", f"{path}/__main__.py"} & repository():
                yield module
            yield from (flag for flag in re.findall(FLAG, text) if not is_flag_of(flag, path))
        if line.startswith("--"):
            known = flags_of(*all_commands(command_line()))
            for flag in re.findall(FLAG, line):
                if flag not in known and not is_flag_of(flag, "benchmarks", "tests/faults"):
                    yield flag


def is_flag_of(flag, *folders):
    """Typer makes a flag of a parameter, and argparse is given it whole."""
    parameter = flag.lstrip("-").replace("-", "_")
    return re.search(rf'"{flag}"|\b{parameter}: ', source(*folders))


def variables(page):
    """Environment variables, and constants."""
    ours = {each.envvar for command in all_commands(command_line()) for each in command.params}
    for line in code(page):
        yield from (name for name in re.findall(r"\bTABLEE_[A-Z_]+", line) if name not in ours)
    for line in shell_lines(page):
        for name in re.findall(r"^([A-Z]+_[A-Z_]+)(?:=|$)", line):
            if not name.startswith("TABLEE_") and name not in words_of(*FOLDERS, "Dockerfile"):
                yield name


@cache
def served():
    """Each route as (method, path)."""
    with TemporaryDirectory() as folder:
        app = create_app(Site(Settings(data=Path(folder))))
    contexts = iter_route_contexts(app.routes)
    return {(method, route.path) for route in contexts for method in route.methods or ["WS"]}


def is_served(method, path):
    if "/static/" in path:
        pattern = re.sub(r"\b[A-Z]+\b", "*", path) + ("*" if path.endswith("/") else "")
        return any(fnmatchcase(address, pattern) for address in site_files().bodies)
    return any(
        re.fullmatch(re.sub(r"{\w+:path}", ".+", re.sub(r"{\w+}", "[^/]+", pattern)), path)
        for verb, pattern in served()
        if verb == method
    )


def routes(page):
    """After `POST /a/b` on a line, `GET` means `GET /a/b`, and `/c` may mean `POST /a/c`."""
    for line in prose(page).splitlines():
        method = path = None
        for span in spans(line):
            if found := re.match(rf"({METHODS}) (/[^\s?#]*)", span):
                method, path = found.groups()
                if not is_served(method, path):
                    yield f"{method} {path}"
            elif re.fullmatch(METHODS, span) and path and not is_served(span, path):
                yield f"{span} {path}"
            elif found := re.match(r"(?!/(?:etc|opt|srv|var|data)\b)(/[^\s?#]*)", span):
                sibling = path and is_served(method, path.rpartition("/")[0] + found[1])
                is_prefix = span.endswith("/") and any(p.startswith(span) for _, p in served())
                if not (sibling or is_prefix or is_served("GET", found[1])):
                    yield span


def exists(path):
    """Whether some path of the repository ends like this one."""
    pattern = re.sub(r"\b[A-Z]{2,}\b(?!\.md)", "*", path.removeprefix("./").rstrip("/"))
    last = pattern.rpartition("/")[2]
    return any(
        fnmatchcase(name, pattern) or fnmatchcase(name, f"*/{pattern}")
        for name in repository()
        if "*" in last or name.endswith(last)
    )


def files(page):
    for span in spans(page):
        is_path = re.fullmatch(rf"[\w.*-]+/[\w.*/-]*|[\w*][\w.*-]*\.({SUFFIXES})", span)
        if is_path and not (exists(span) or is_quoted(span) or span in OTHERS):
            yield span
    for line in shell_lines(page):
        inside = r"(?:^| )(?:\./)?((?:examples|benchmarks|scripts|tests|src)/[\w.*/-]+)"
        yield from (path for path in re.findall(inside, line) if not exists(path))


def is_quoted(name):
    """The name of a file that the code writes, or a media type, stands in quotes there."""
    pattern = re.sub(r"[A-Z]{2,}", "{[^}]*}", re.escape(name.rstrip("/")))
    could_be = re.search(r"\.(?!py$|js$)|^(text|application)/", name)
    return could_be and re.search(rf'"{pattern}"', source("src", "tests/conftest.py"))


CHECKS = python_names, imported_names, members, words, commands, variables, routes, files


def missing_from(page):
    return sorted({name for check in CHECKS for name in check(page)})
