"""PyTorch is too large for every contributor to install, so only CI must have it."""

import pytest


def need_torch():
    reason = "PyTorch is missing. Run: scripts/uv pip install --python .venv torch"
    return pytest.importorskip("torch", reason=reason)
