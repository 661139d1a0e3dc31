"""The docs' Python examples run, and their links lead somewhere."""

import re

import pytest

from tests.support.paths import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
USUAL_ADDRESS = "http://127.0.0.1:8000"
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:|#)([^)#]+)[^)]*\)")


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=name
)
def test_examples_run_and_their_assertions_hold(page, tmp_path, monkeypatch, start_server):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in EXAMPLE.findall(page.read_text("utf-8")):
        if USUAL_ADDRESS in example:
            example = example.replace(USUAL_ADDRESS, start_server().url)
        exec(compile(example, name(page), "exec"), names)


def test_links_lead_to_files():
    links = [page.parent / link for page in PAGES for link in LINK.findall(page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [name(page) for page in PAGES if page.name != "README.md"]
    assert [page for page in pages if f"({page})" not in readme] == []
