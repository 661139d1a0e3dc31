"""The bots of Time Splicers, and the compiled rules that they search."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The kit finds these modules by name, so this is where mypy checks them.
    from tablee.ai.compiled.interfaces import Codec, Kernel, Observer, Parts
    from tablee.games.time_splicers.ai import codec, kernel, observation, parts

    _modules: tuple[Kernel, Codec, Observer, Parts] = kernel, codec, observation, parts
