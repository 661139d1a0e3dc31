"""Which names are valid, when two are the same name, and when one could be taken for another."""

import re
import secrets
import unicodedata
from functools import cache

from tablee.ai.bots.levels import LEVEL_NAMES
from tablee.community.people import invisible
from tablee.community.people.confusables import skeleton
from tablee.core.languages import LANGUAGES, translate
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal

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

_DELETED = _("Deleted player")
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
    if needless := invisible.first_needless(name):
        code = f"U+{ord(needless):04X}"
        raise _bad(_("This name contains an invisible character ({code}).", code=code))
    return name


def name_key(name: str) -> str:
    """What a name is signed in and searched by. It is stored, so it must never change.

    Equal for names that differ only in case, Unicode form, spacing or `_LOOKALIKES`.
    """
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", _visible(name)).casefold())
    printable = "".join(char for char in folded if not _is_control(char) or char.isspace())
    return " ".join(printable.translate(_LOOKALIKES).split())


def name_skeleton(name: str) -> str:
    """Equal for names that look alike as they are written, even if their case then differs.

    Case is folded last: doing it first would hide that `I` passes for `l`, and doing it both first
    and last would make one letter of `i` and `l`, and one name of `Ali` and `All`.
    """
    shown = invisible.DEFAULT_IGNORABLE.sub("", _visible(name))
    return " ".join(skeleton(shown).casefold().replace("m", "rn").split())


def passes_for(name: str, other: str) -> bool:
    """Whether two names are the same one, or could be taken for each other."""
    if name_key(name) == name_key(other):
        return True
    return name_skeleton(name) == name_skeleton(other) and not _capitals_differ(name, other)


def passes_for_a_bot(name: str) -> bool:
    """Whether a name reads like one of the site's own bots, such as “Expert bot”."""
    return "🤖" in name or _reads_as_a_bot(name) or _reads_as_a_bot(name_key(name))


def passes_for_deleted(name: str) -> bool:
    """Whether a name reads like what stands for a deleted player's, in any language."""
    spellings = {"".join(_unnumbered_words(each)) for each in (name, name_key(name))}
    return any("".join(_words(translate(_DELETED, each))) in spellings for each in LANGUAGES)


def suggest_name(language: str) -> str:
    animal = secrets.choice(translate(_ANIMALS, language).split())
    quality = secrets.choice(translate(_QUALITIES, language).split())
    return translate(_("{quality} {animal}", quality=quality, animal=animal), language)


def numbered(name: str) -> str:
    return f"{name[: MAX_NAME - 5]} {1000 + secrets.randbelow(9000)}"


def _visible(name: str) -> str:
    return _BLANKS.sub("", _JOINERS.sub("", name))


def _capitals_differ(name: str, other: str) -> bool:
    """`Ian` and `Lan` share a skeleton, yet nobody mistakes an ordinary capital I for an L."""
    if not all(each.istitle() or each.isupper() for each in (name, other)):
        return False
    letters = (
        "".join(char if char in "IL" else name_skeleton(char) for char in each)
        for each in (name, other)
    )
    return any(set(pair) == {"I", "L"} for pair in zip(*letters, strict=False))


def _reads_as_a_bot(name: str) -> bool:
    words = set(_unnumbered_words(name))
    marks = words & {"bot", "robot"}
    return bool(marks and words - marks and words - marks <= _level_words())


@cache
def _level_words() -> set[str]:
    names = [translate(name, language) for name in LEVEL_NAMES.values() for language in LANGUAGES]
    return set(_words(" ".join(names)))


def _unnumbered_words(name: str) -> list[str]:
    # In a skeleton, 1 and 0 have become letters.
    return [word for word in _words(name) if not re.fullmatch(r"[\dlo]+", word)]


def _words(text: str) -> list[str]:
    """Without accents, and with `i` as `l`: so few names are reserved that this costs nobody."""
    bare = "".join(char for char in name_skeleton(text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", bare.replace("i", "l"))


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not _JOINERS.match(char)


def _bad(text: Text) -> Refusal:
    return Refusal(Kind.INVALID, "bad-name", text)
