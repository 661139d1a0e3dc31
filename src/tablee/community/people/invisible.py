"""Invisible characters in names and messages, and the few that writing needs."""

import re
import unicodedata

# Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not have. It includes the code
# points that are reserved for more of the kind, so it does not grow with each version.
DEFAULT_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)

# The blocks that emoji come from, so that one newer than Python's tables is known too.
_PICTURE = (
    "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2190-\u21ff\u2300-\u23ff\u24c2\u25a0-\u27bf"
    "\u2934\u2935\u2b00-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
# Arabic to Sinhala, then Tibetan, Myanmar, Khmer, Mongolian, Hanifi Rohingya and Adlam.
_JOINING_SCRIPT = (
    "[\u0600-\u0dff\u0f00-\u109f\u1780-\u18af\U00010d00-\U00010d3f\U0001e900-\U0001e95f]"
)
_IDEOGRAPH = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_NEEDED = re.compile(
    "|".join(
        (
            # The flags of England, Scotland and Wales are a black flag and the letters of a code.
            "(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f",
            # A picture drawn in colour or as text, and joined to the next.
            f"(?<={_PICTURE})[\ufe0e\ufe0f]?\u200d(?={_PICTURE})",
            f"(?<={_PICTURE})[\ufe0e\ufe0f]",
            # A digit on a key.
            "(?<=[0-9#*])\ufe0f(?=\u20e3)",
            # Letters that are made to join, or kept apart.
            f"(?<={_JOINING_SCRIPT})[\u200c\u200d]",
            # The chosen form of a Mongolian letter, or of an ideograph, as in Japanese surnames.
            "(?<=[\u1820-\u18aa])[\u180b-\u180f]",
            f"(?<={_IDEOGRAPH})[\ufe00-\ufe02\U000e0100-\U000e01ef]",
        )
    )
)


def first_needless(text: str) -> str | None:
    """The first default-ignorable character that does not shape the one beside it."""
    found = DEFAULT_IGNORABLE.search(_NEEDED.sub("", text))
    return found[0] if found else None


# These would reorder the text around a line.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(typed: str) -> str:
    """Replace line breaks, control characters and direction overrides with single spaces."""
    shown = (" " if _is_hidden(char) else char for char in typed)
    return " ".join("".join(shown).split())


def several_lines(typed: str) -> str:
    """Like `one_line`, but keep the line breaks, with one empty line in a row at most."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(one_line, typed.splitlines()))).strip()


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES
