"""What a name may be, and when two names are the same one."""

import re
import secrets
import unicodedata
from functools import cache

from tablee.core.languages import LANGUAGES, translate
from tablee.core.text import Text, _
from tablee.tables.refusals import Kind, Refusal

MAX_NAME = 30

# Formatting characters are invisible, but emoji and several scripts need these.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Letters and marks that show as nothing: fillers, selectors and the blank Braille cell.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters that pass for Latin ones in one case or the other.
_LOOKALIKES = str.maketrans("авеіјкмнорстухѕԁαβεζηικμνορτυχı", "abeijkmhopctyxsdabezhikmnoptyxi")

_BOT_LEVELS = _("random easy medium expert")
_ANIMALS = _("Otter Fox Heron Lynx Badger Falcon Panda Owl Dolphin Gecko Puffin Marmot Koala")
_QUALITIES = _("Bold Calm Swift Lucky Clever Merry Nimble Curious Cosmic Roving Dapper Quiet")


def clean_name(typed: str) -> str:
    """The name as it will be shown, or a refusal that says what is wrong with it."""
    name = typed.strip()
    if len(name) > 4 * MAX_NAME or len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        raise _bad(_("A name can have {limit} characters at most.", limit=MAX_NAME))
    if any(map(_is_control, name)):
        raise _bad(_("A name cannot contain control characters."))
    if not name_key(name):
        raise _bad(_("Please enter a name."))
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or look-alike letters."""
    visible = _BLANKS.sub("", _JOINERS.sub("", name))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible).casefold())
    printable = "".join(char for char in folded if not _is_control(char) or char.isspace())
    return " ".join(printable.translate(_LOOKALIKES).split())


def passes_for_a_bot(name: str) -> bool:
    """Whether a name reads like one of the site's own bots, such as “Expert bot”."""
    words = {word for word in _words(name) if not word.isdigit()}
    marks = words & {"bot", "robot"}
    return "🤖" in name or bool(marks and words - marks and words - marks <= _level_words())


def suggest_name(language: str) -> str:
    animal = secrets.choice(translate(_ANIMALS, language).split())
    quality = secrets.choice(translate(_QUALITIES, language).split())
    return translate(_("{quality} {animal}", quality=quality, animal=animal), language)


def numbered(name: str) -> str:
    return f"{name[: MAX_NAME - 5]} {1000 + secrets.randbelow(9000)}"


@cache
def _level_words() -> set[str]:
    spelt = " ".join(translate(_BOT_LEVELS, language) for language in LANGUAGES)
    return set(_words(spelt))


def _words(text: str) -> list[str]:
    bare = "".join(char for char in name_key(text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", bare)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not _JOINERS.match(char)


def _bad(text: Text) -> Refusal:
    return Refusal(Kind.INVALID, "bad-name", text)
