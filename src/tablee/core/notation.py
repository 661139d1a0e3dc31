"""Moves typed in French, put into the words of a game's notation."""

import re
import unicodedata
from collections.abc import Mapping

_COLOURS = {
    "b": "bleu bleue",
    "g": "vert verte",
    "o": "orange",
    "p": "violet violette",
    "r": "rouge",
    "w": "blanc blanche",
    "y": "jaune j",
}
"""No V: it begins both “vert” and “violet”, and a guess could play the wrong card."""
_PLAY = {"play": "jouer joue jouez poser pose posez"}
_FILLERS = "le la l un une de du d a au sur vers dans et puis carte"
_RANK = re.compile(r"[0-9]+|x")


class Phrasebook:
    """`words` gives each word of the notation its French spellings, without accents."""

    def __init__(self, words: Mapping[str, str], fillers: str = "") -> None:
        self._words = {
            spelling: word
            for table in (_COLOURS, _PLAY, words)
            for word, spellings in table.items()
            for spelling in spellings.split()
        }
        self._fillers = frozenset(f"{_FILLERS} {fillers}".split()).difference(self._words)

    def read(self, text: str) -> list[str]:
        """The words that matter, in lower case: “Jouer le 7 vert” gives `["play", "g7"]`."""
        letters = unicodedata.normalize("NFD", text.lower())
        plain = "".join(char for char in letters if not unicodedata.combining(char))
        typed = re.findall(r"[^\s,'’]+", plain)
        words = [self._translated(word) for word in typed if word not in self._fillers]
        # A move names one card, whose colour and rank may be two words, in either order.
        for at in range(len(words) - 1):
            pair = words[at : at + 2]
            for colour, rank in pair, pair[::-1]:
                if colour in _COLOURS and _RANK.fullmatch(rank):
                    return [*words[:at], colour + rank, *words[at + 2 :]]
        return words

    def _translated(self, word: str) -> str:
        if _RANK.fullmatch(word[1:]):
            return self._words.get(word[0], word[0]) + word[1:]
        return self._words.get(word, word)
