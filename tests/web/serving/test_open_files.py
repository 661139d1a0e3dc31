"""Raising the limit on open files when the server starts."""

import resource

import pytest

from tablee.web.serving.open_files import allow_many_sockets

UNLIMITED = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("soft", "hard", "ceiling", "expected"),
    [
        (1024, 524_288, 2**20, 524_288),
        (256, UNLIMITED, 61_440, 61_440),
        (256, UNLIMITED, 10_240, 10_240),
        (256, 100_000, 24_576, 24_576),
        (30_000, UNLIMITED, 30_000, 30_000),
        (256, 256, 0, 256),
        (UNLIMITED, UNLIMITED, 2**20, UNLIMITED),
    ],
)
def test_the_limit_rises_as_far_as_it_may(monkeypatch, soft, hard, ceiling, expected):
    limits = [(soft, hard)]

    def set_as_macos_does(_kind, wanted):
        if wanted[0] == UNLIMITED or wanted[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(resource, "getrlimit", lambda _kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    allow_many_sockets()
    assert limits[-1] == (expected, hard)
