import numpy as np

from tablee.ai.training import Run, load_arrays


def assert_resuming_changes_nothing(game, folder, games, stop_at, net="net"):
    list(Run(game, folder / "whole", games, seed=1).steps(every=games))
    next(Run(game, folder / "broken", games, seed=1).steps(every=stop_at))
    partway = load_arrays(folder / "broken/checkpoint.npz")[net]
    list(Run(game, folder / "broken", None, seed=1).steps(every=games))
    whole, broken = (load_arrays(path)[net] for path in folder.glob("*/checkpoint.npz"))
    assert np.array_equal(whole, broken)
    assert not np.array_equal(whole, partway)
