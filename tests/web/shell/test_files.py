"""Files have versioned addresses, are kept for good, and load together."""

import re

import pytest

import tablee
from tablee.web.shell.assets import styles
from tablee.web.shell.assets.files import Files, site_files

PAGES = "/", "/lobby", "/tournaments/new", "/games/lost-cities/score-pad", "/nowhere"


def files_named(page):
    return re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css|svg|png))"', page)


async def test_all_that_a_page_loads_is_kept_for_good(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    tables = [await ada.create(game, seats=["me", "open"]) for game in tablee.game_names()]
    paths = [*PAGES, *(f"/t/{table['id']}" for table in tables)]
    paths += [f"/games/{game}/rules" for game in tablee.game_names()]
    headers = {"Accept": "text/html", "Accept-Language": "fr"}
    pages = [(await ada.get(path, headers=headers)).text for path in paths]
    addresses = {each for page in pages for each in files_named(page) if "qr.svg" not in each}
    assert len(addresses) > 100
    for address in addresses:
        answer = await ada.get(address)
        assert answer.status_code == 200, address
        assert answer.headers["cache-control"] == "public, max-age=31536000, immutable", address


async def test_a_script_of_another_version_is_never_given_for_this_ones(sqlite_node):
    assert (await sqlite_node.nobody.get("/v/0123456789/static/js/dom.js")).status_code == 404
    picture = await sqlite_node.nobody.get("/v/0123456789/static/img/logo.svg")
    assert (picture.status_code, picture.headers["cache-control"]) == (200, "public, no-cache")


@pytest.mark.parametrize(
    "address",
    [
        "static/js/dom.js,/static/css/base.css",
        "static/css/base.css,",
        "static/css/base.css,/static/css/base.css",
        "%2e%2e/files.py",
        "",
    ],
)
async def test_only_files_are_served_and_only_sheets_joined(sqlite_node, address):
    answer = await sqlite_node.nobody.get(f"/v/{site_files().version}/{address}")
    assert answer.status_code == 404


def test_any_change_to_any_file_is_a_new_version():
    sites = [{"/a.js": b"1", "/b.js": b""}, {"/a.js": b"", "/b.js": b"1"}, {"/a.js": b"1"}]
    assert len({Files([], bodies).version for bodies in sites}) == 3
    assert Files([], dict(reversed(sites[0].items()))).version == Files([], sites[0]).version


def test_imports_are_found_however_they_are_written():
    main = b"""import {
  a,
  b,
} from "./near.js";
import '/static/far.js';
export * from "../passed-on.js";
/** @import { T } from "./types.js" */
export const later = () => import("./later.js");
"""
    names = "js/near", "far", "passed-on", "js/types", "js/later"
    bodies = {f"/static/{name}.js": b"" for name in names}
    bodies |= {"/static/js/main.js": main, "/static/far.js": b'import "./js/main.js";'}
    assert Files([], bodies).with_imports(["/static/js/main.js"]) == [
        f"/static/{name}.js" for name in ("js/main", *names[:3])
    ]


def test_a_joined_sheet_keeps_its_layers_and_its_pictures():
    sheet = styles.joined("/games/time-splicers/static/board.css").plain.decode()
    assert "@import" not in sheet
    assert re.findall(r"@layer (\w+) \{", sheet) == ["pieces", "pieces", "wide", "wide"]
    stars = site_files().versioned("/games/time-splicers/static/stars.svg")
    assert f'url("{stars}")' in sheet
