"""What the author of a game needs, besides `Game`, `State`, `View` and `IllegalMove`."""

from tablee.core.game import Reason
from tablee.core.layout import Layout
from tablee.core.options import Option, Preset
from tablee.core.result import Ending
from tablee.core.shuffles import Shuffler
from tablee.core.text import Text, _, ngettext
from tablee.core.tutorial import Step, Tutorial
from tablee.core.view import CommonFields

__all__ = [
    "CommonFields",
    "Ending",
    "Layout",
    "Option",
    "Preset",
    "Reason",
    "Shuffler",
    "Step",
    "Text",
    "Tutorial",
    "_",
    "ngettext",
]
