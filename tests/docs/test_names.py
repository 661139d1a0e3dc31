"""What the manual shows exists, so that a program which follows it works."""

import pytest

from tests.docs import manual
from tests.support.paths import ROOT

# The changelog also names what has gone.
PAGES = sorted({*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")} - {ROOT / "CHANGELOG.md"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_what_a_page_shows_exists(page):
    assert manual.missing_from(page.read_text("utf-8")) == []


# Each is a text with a gap, a true name for the gap, and an untrue one.
PLANTED = [
    ("`tablee.{}(name)`", "load", "lode"),
    ("`tablee.ai.{}`", "compiler", "compilers"),
    ("`tablee.bot(game, level, {}=1)`", "budget", "effort"),
    ("```py\nfrom tablee.authoring import {}\n```", "Option", "Opinion"),
    ("| `tablee.ai.rng` | `{}`, a type |", "Words", "Inputs"),
    ("`Option` and `{}` come from `tablee.authoring`.", "Preset", "Inputs"),
    ("`state.{}()`", "legal_moves", "all_moves"),
    ("`game.new({}=1)`", "seed", "sead"),
    ("| method | job |\n|---|---|\n| `{}(move)` | makes it |", "_apply", "_run"),
    ("| member | for |\n|---|---|\n| `{}(step)` | a tap |", "stray", "seatPlate"),
    ("`this.{}`", "draft", "sketch"),
    ("`{}`", "not-your-turn", "not-your-go"),
    ("`{}(state)`", "is_over", "is_done_with"),
    ("`tablee {} FILE`", "replay", "rerun"),
    ("`tablee admin {} PLAYER`", "ban", "banish"),
    ("```sh\nTABLEE_DATA=x tablee serve {} 1\n```", "--port", "--games"),
    ("`scripts/serve {} 1`", "--port", "--games"),
    ("`{} N`", "--jobs", "--chores"),
    ("`python -m benchmarks.{}`", "costs", "prices"),
    ("`python -m tests.faults {} 3`", "--seed", "--pips"),
    ("`{}`", "TABLEE_PUBLIC_URL", "TABLEE_PRIVATE_URL"),
    ("`{}=10`", "TEST_PATIENCE", "TEST_HASTE"),
    ("`{} /api/tables/ID/moves`", "POST", "PUT"),
    ("`GET /api/tables/ID/{}?first=PLY`", "recap", "summary"),
    ("`POST /api/tables/ID/review`, and `{}`", "GET", "DELETE"),
    ("`POST /api/tournaments/ID/start`, `/{}`", "pause", "nap"),
    ("`/{}`", "lobby", "foyer"),
    ("`{}/records.py`", "core", "storage"),
    ("`games/NAME/{}/`", "static", "moving"),
    ("`{}.npz`", "checkpoint", "milestone"),
    ("```sh\npytest examples/{}\n```", "high-tide", "low-tide"),
    ("`/static/js/{}.js`", "board", "plank"),
    ('```js\nimport {{ {} }} from "/static/js/dom.js";\n```', "h", "build"),
    ('```js\nimport {{ h }} from "/static/js/{}.js";\n```', "dom", "nowhere"),
    ("Use `{}`, from `/static/js/i18n.js`.", "ngettext", "render"),
]


@pytest.mark.parametrize(("text", "true", "untrue"), PLANTED, ids=[each[2] for each in PLANTED])
def test_an_untrue_name_of_each_kind_is_found(text, true, untrue):
    assert manual.missing_from(text.format(true)) == []
    assert any(untrue in name for name in manual.missing_from(text.format(untrue)))
