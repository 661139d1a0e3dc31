"""High Tide again, with a kernel: its bots learn by self-play, and search."""

from high_tide import HighTide

from tablee.ai.kernel_brain import KernelBrain
from tablee.ai.training import Trainer
from tablee.authoring import _


class SpringTide(HighTide):
    name = "spring-tide"
    title = _("Spring Tide")

    def brain(self) -> KernelBrain:
        return KernelBrain(self, "spring_tide.ai", usual_margin=4)

    def trainer(self, seed: int) -> Trainer:
        return self.brain().trainer(seed)
