"""Files of weights: plain NumPy arrays, which can be loaded without running any code."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee.core.errors import TableeError
from tablee.core.text import Text

Arrays = dict[str, NDArray[Any]]

WEIGHTS = "weights.npz"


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
