"""The training loop of every game: checkpoints, resuming, and keeping the best weights."""

import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text

Arrays = dict[str, NDArray[Any]]

CHECKPOINT = "checkpoint.npz"
WEIGHTS = "weights.npz"


class Trainer(Protocol):
    """A game's `trainer(seed)` method returns one. It trains for all of the game's options."""

    games: int
    """The length of the run that made the shipped weights."""

    def advance(self, played: int, progress: float) -> int:
        """Play a few games and learn from them; return how many. `progress` runs from 0 to 1."""

    def match(self) -> float:
        """The share of wins against fixed opponents, on the same deals every time."""

    def weights(self) -> Arrays:
        """What the bots need to play."""

    def snapshot(self) -> Arrays:
        """All that `restore` needs to carry on, the optimiser's memory included."""

    def restore(self, snapshot: Arrays) -> None: ...


@dataclass(frozen=True)
class Step:
    played: int
    match: float | None = None
    """The result of the match, at a checkpoint."""
    best: bool = False


class Run:
    """A training run, kept in a folder. If the folder holds a checkpoint, it carries on."""

    def __init__(self, game: AnyGame, folder: Path, games: int | None, seed: int) -> None:
        trainer: Trainer | None = game.trainer(seed)
        if trainer is None:
            raise TableeError(Text(f"The bots of {game.name} have no weights to train."))
        self._trainer = trainer
        self._label = f"{game.name} with seed {seed}"
        self.folder = folder
        self.games = self._trainer.games
        self.played = 0
        self.best = -1.0
        if (folder / CHECKPOINT).exists():
            self._resume(load_arrays(folder / CHECKPOINT))
        elif (folder / WEIGHTS).exists():
            advice = "{folder} holds weights but no checkpoint. Choose another folder."
            raise TableeError(Text(advice, {"folder": str(folder)}))
        self.games = games or self.games
        folder.mkdir(parents=True, exist_ok=True)

    def steps(self, every: int) -> Iterator[Step]:
        """Train to the end, with a match and a checkpoint every so many games."""
        while self.played < self.games:
            before = self.played
            self.played += self._trainer.advance(before, before / self.games)
            if self.played >= self.games or self.played // every > before // every:
                yield self._checkpoint()
            else:
                yield Step(self.played)

    def _checkpoint(self) -> Step:
        result = self._trainer.match()
        if improved := result >= self.best:
            self.best = result
            save_arrays(self.folder / WEIGHTS, self._trainer.weights())
        run = {"label": self._label, "games": self.games, "played": self.played, "best": self.best}
        notes = {f"run.{name}": np.array(value) for name, value in run.items()}
        save_arrays(self.folder / CHECKPOINT, self._trainer.snapshot() | notes)
        return Step(self.played, result, improved)

    def _resume(self, saved: Arrays) -> None:
        label = str(saved.pop("run.label", "something else"))
        if label != self._label:
            raise TableeError(
                Text(
                    "{folder} holds a run of {theirs}, not of {ours}. Choose another folder.",
                    {"folder": str(self.folder), "theirs": label, "ours": self._label},
                )
            )
        self.games, self.played = int(saved.pop("run.games")), int(saved.pop("run.played"))
        self.best = float(saved.pop("run.best"))
        if not all(np.isfinite(each).all() for each in saved.values() if each.dtype.kind == "f"):
            advice = "The run in {folder} has diverged. Start again in another folder."
            raise TableeError(Text(advice, {"folder": str(self.folder)}))
        self._trainer.restore(saved)
        try:
            load_arrays(self.folder / WEIGHTS)
        except (FileNotFoundError, TableeError):
            # The best weights are lost, so the checkpoint's are the best there are.
            self.best = -1.0
            self._checkpoint()


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write plain arrays. An interruption leaves the old file whole."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    partial.replace(path)


def load_arrays(path: Path) -> Arrays:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            return dict(archive)
    except (ValueError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise TableeError(
            Text("{path} is damaged, or is not a file of arrays.", {"path": str(path)})
        ) from error
