"""Rendering the templates of this folder."""

from functools import partial
from pathlib import Path

from tablee.web.shell.rendering import render

page = partial(render, folder=Path(__file__).parent / "templates")
