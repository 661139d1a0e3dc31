"""The words that people use on a score sheet, in English and French."""

import re
import unicodedata

from tablee.core.errors import TableeError
from tablee.core.text import Text


class InvalidSheet(TableeError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        place = f"Line {line}: " if line else ""
        super().__init__(Text("{place}{cause}.", {"place": place, "cause": cause}))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SPELLINGS = {
    "Y": "yellow y jaune j africa afrique",
    "B": "blue b bleu bleue oceania oceanie",
    "W": "white w blanc blanche europe",
    "G": "green g vert verte v america amerique",
    "R": "red r rouge asia asie",
    "P": "purple p violet violette mauve antarctica antarctique",
}
COLOUR_NAMES = {colour: spellings.split()[0] for colour, spellings in _SPELLINGS.items()}
COLOUR_WORDS = {
    word + plural: colour
    for colour, spellings in _SPELLINGS.items()
    for word in spellings.split()
    for plural in (("", "s") if len(word) > 1 else ("",))
}
WAGER_WORDS = _words("wager pari bet handshake investment investissement")
WAGER_PLURALS = frozenset(word + "s" for word in WAGER_WORDS)
WAGER_LETTERS = _words("x w p h")
NUMBER_WORDS = {
    word: str(number)
    for language in (
        "one two three four five six seven eight nine ten",
        "un deux trois quatre cinq six sept huit neuf dix",
    )
    for number, word in enumerate(language.split(), 1)
}
NOTHING = _words("none empty nothing nil null nan na aucun aucune vide rien neant")
FILLERS = _words("and et the my le la les l d de des card cards carte cartes expedition")
ROUND_WORDS = _words("round manche")
RESULT_WORDS = _words("score scores total totals totaux points pts result resultat sum somme bonus")
NOTE_WORDS = RESULT_WORDS | _words(
    "game partie date player joueur joueuse name nom page table sheet feuille lost cites note "
    "notes export exported generated created subtotal"
)
"""A line that begins with one of these is a remark, even if it ends in a number."""


def fold(text: str) -> str:
    """Lower case, with no accent or invisible character, and one kind of dash and of wager."""
    text = unicodedata.normalize("NFKD", text).casefold()
    text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    text = re.sub("[‐-―−]", "-", text).replace("n/a", "na")
    return re.sub("[×✕✖🤝$]", "x", text)
