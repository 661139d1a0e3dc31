"""The first release's name for `rng`, which an outside game's kernel may import."""

from tablee.ai.rng import Words, below, bits, mix, noise, shuffle, stream, uniform

__all__ = ["Words", "below", "bits", "mix", "noise", "shuffle", "stream", "uniform"]
