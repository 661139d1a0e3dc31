"""Skeletons, as in Unicode's UTS #39: texts that look alike have the same one."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

# The data puts these marks around right-to-left characters.
_DIRECTION_MARK = "\u200e"


def skeleton(text: str) -> str:
    """`Mallow` and `MaIIow` both give `Mallow`, and `modem` gives `rnodern`."""
    standard = unicodedata.normalize("NFD", text).translate(_prototypes())
    # UTS #39 ends here. A second pass also sees through circled, raised and wide letters.
    plain = unicodedata.normalize("NFKD", standard).translate(_prototypes())
    return unicodedata.normalize("NFKD", plain)


@cache
def _prototypes() -> dict[int, str]:
    """What each confusable character passes for.

    The data lists every pair in both directions. A character has one prototype, so whatever has
    several partners is a prototype. Of two that have only each other, either will do.
    """
    prototypes = {}
    for listed, partners in confusables_data.items():
        partner = partners[0]["c"]
        char, prototype = listed.strip(_DIRECTION_MARK), partner.strip(_DIRECTION_MARK)
        if len(char) > 1 or len(partners) > 1:
            continue
        if len(confusables_data[partner]) > 1 or len(prototype) > 1 or prototype < char:
            prototypes[ord(char)] = prototype
    return prototypes
