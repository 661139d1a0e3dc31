"""What stands between the open internet and the routes."""

from typing import TYPE_CHECKING

from fastapi import FastAPI

if TYPE_CHECKING:
    from tablee.web.site import Site


def install(app: FastAPI, site: "Site") -> None:
    """Call this last: its middleware must be the outermost."""
