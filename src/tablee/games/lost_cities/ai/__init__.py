"""The compiled rules of Lost Cities, and the bots that play on them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The kit finds these modules by name, so this is where mypy checks them.
    from tablee.ai.compiled.interfaces import Codec, Kernel, Observer, Parts, PolicyFeatures
    from tablee.games.lost_cities.ai import codec, kernel, observation, parts, policy_features

    _modules: tuple[Kernel, Codec, Observer, Parts] = kernel, codec, observation, parts
    _policy: PolicyFeatures = policy_features
