"""What right results and privacy under the default settings need stored."""

from importlib import import_module
from pkgutil import iter_modules

from tablee.storage.migrations import steps

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for step in iter_modules(steps.__path__, f"{steps.__name__}."):
        import_module(step.name).upgrade()
