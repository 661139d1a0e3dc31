"""The kit's sparse network, which can also resume from checkpoints of a smaller one."""

import numpy as np

from tablee.ai.compiled.network import BLOCKS, HEADS, SECOND_BIAS, SECOND_LAYER, SparseNetwork
from tablee.ai.compiled.vectors import WIDTH, Blocks
from tablee.games.time_splicers.ai.features import SMALL_NETWORK_FACTS

LEAD_UNIT = 4.0


class Network(SparseNetwork):
    def upgrade(self, saved: Blocks) -> Blocks:
        """That one had fewer facts, two blocks and no lead. With zeros for the rest, it is kept."""
        first = 2 * SMALL_NETWORK_FACTS
        if saved.shape != (first + 2 * WIDTH + 3, WIDTH):
            return saved
        net = np.zeros((self.rows, WIDTH), np.float32)
        by_fact = net[: BLOCKS * SMALL_NETWORK_FACTS].reshape(-1, BLOCKS, WIDTH)
        by_fact[:, :2] = saved[:first].reshape(-1, 2, WIDTH)
        net[SECOND_LAYER : SECOND_LAYER + 2 * WIDTH] = saved[first:-3]
        net[SECOND_BIAS : HEADS + 2] = saved[-3:]
        return net
