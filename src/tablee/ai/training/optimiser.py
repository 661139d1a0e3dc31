"""One set of weights in training: AdamW, and the recycling of dormant units (ReDo)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from tablee.ai.compiled.kit import Kit
from tablee.ai.compiled.network import Labels, SparseNetwork
from tablee.ai.compiled.policy import policy_of
from tablee.ai.compiled.vectors import aligned, blocks
from tablee.ai.compiled.weights import Arrays
from tablee.ai.facts import Inputs
from tablee.ai.rng import Words
from tablee.ai.training import losses
from tablee.core.errors import TableeError
from tablee.core.text import Text
from tablee.extras import needs_extra

with needs_extra("train"):
    import torch
    from torch import Tensor

BATCH = 512
WARM_UP = 50
"""Updates before the rate is full."""
WEIGHT_DECAY = 0.015
EPSILON = 1e-3
"""Adam's. It is large because a loss is a batch's total, and most facts are in few samples."""
DORMANT = 1e-3
"""A unit is dormant when its outputs' squared gradient is below this share of its layer's."""


class Learner:
    """The weights and Adam's moments are NumPy arrays, which PyTorch updates in place."""

    def __init__(self, kit: Kit, seed: int) -> None:
        self.loss, self._network = _loss_of(kit), policy_of(kit).network
        self.net = aligned(self._network.initial(np.random.default_rng(seed)))
        self._mean, self._square = blocks(len(self.net)), blocks(len(self.net))
        self._updates = 0

    def learn(self, inputs: Inputs, labels: Labels, order: Words, full_rate: float) -> None:
        """One pass over these rows of the samples."""
        net = torch.from_numpy(self.net).requires_grad_()
        adam = torch.optim.AdamW([net], eps=EPSILON, weight_decay=WEIGHT_DECAY, fused=True)
        adam.state[net] = {
            "step": torch.tensor(float(self._updates)),
            "exp_avg": torch.from_numpy(self._mean),
            "exp_avg_sq": torch.from_numpy(self._square),
        }
        net.grad = gradient = torch.empty_like(net)
        with _one_thread():
            for rows in np.array_split(order, max(1, len(order) // BATCH)):
                # From 0, the averages of unused weights would decay into slow subnormals.
                gradient.fill_(1e-12)
                batch = torch.from_numpy(inputs[rows]).int(), torch.from_numpy(labels[rows])
                torch.autograd.backward(self.loss(net, *batch))
                self._updates += 1
                adam.param_groups[0]["lr"] = full_rate * min(1.0, self._updates / WARM_UP)
                adam.step()

    def recycle_dormant_units(self, rng: np.random.Generator) -> None:
        """Give each one new inputs and no outputs, so that the network's answers stay put.

        A unit that never fires gets no gradient, and a long run would lose a third of them so.
        """
        net, square, fresh = self.net, self._square, self._network.initial(rng)
        for layer in self._network.hidden_layers():
            powers = np.array([square[unit.outputs].mean() for unit in layer])
            usual = np.median(powers[powers > 0])
            for index in np.flatnonzero(powers < DORMANT * usual):
                inputs, column, outputs = layer[index]
                net[inputs, column], net[outputs] = fresh[inputs, column], 0
                # With zero second moments, Adam's first steps would be huge, and kill it again.
                square[inputs, column], square[outputs] = square[inputs].mean(axis=1), usual

    def snapshot(self) -> Arrays:
        updates = np.array(self._updates)
        return {"net": self.net, "mean": self._mean, "square": self._square, "updates": updates}

    def restore(self, snapshot: Arrays) -> None:
        saved = self._network.renamed(snapshot)
        self.net, self._mean, self._square = (
            self._network.restored(saved, name) for name in ("net", "mean", "square")
        )
        self._updates = int(saved["updates"])
        if len(saved["net"]) < len(self.net):
            # The units that an upgrade added are all zeros, and would never get a gradient.
            self.recycle_dormant_units(np.random.default_rng(0))


def _loss_of(kit: Kit) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    own = kit.optional("loss")
    if not (own or isinstance(policy_of(kit).network, SparseNetwork)):
        problem = "{path} is missing. A game with a network of its own gives its loss there."
        raise TableeError(Text(problem, {"path": str(kit.folder / "loss.py")}))
    return own.loss if own else losses.loss


@contextmanager
def _one_thread() -> Iterator[None]:
    """Sums are then made in the same order on any number of cores, and actors have the others."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
