"""A training run: checkpoints, resuming, and keeping the best weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tablee.ai.compiled.weights import WEIGHTS, Arrays, load_arrays, save_arrays
from tablee.ai.training import Trainer
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.text import Text

CHECKPOINT = "checkpoint.npz"


@dataclass(frozen=True)
class TrainingStep:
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

    def steps(self, every: int) -> Iterator[TrainingStep]:
        """Train to the end, with a match and a checkpoint every so many games."""
        while self.played < self.games:
            before = self.played
            self.played += self._trainer.advance(before, before / self.games)
            if self.played >= self.games or self.played // every > before // every:
                yield self._checkpoint()
            else:
                yield TrainingStep(self.played)

    def _checkpoint(self) -> TrainingStep:
        result = self._trainer.match()
        if improved := result >= self.best:
            self.best = result
            save_arrays(self.folder / WEIGHTS, self._trainer.weights())
        run = {"label": self._label, "games": self.games, "played": self.played, "best": self.best}
        notes = {f"run.{name}": np.array(value) for name, value in run.items()}
        save_arrays(self.folder / CHECKPOINT, self._trainer.snapshot() | notes)
        return TrainingStep(self.played, result, improved)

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
            kept = load_arrays(self.folder / WEIGHTS)
        except (FileNotFoundError, TableeError):
            # The best weights are lost, so the checkpoint's are the best there are.
            self.best = -1.0
            self._checkpoint()
        else:
            if kept.keys() - self._trainer.weights().keys():
                # An earlier release's best match was played by other sets of weights, so it is no
                # mark for these to beat.
                self.best = -1.0
