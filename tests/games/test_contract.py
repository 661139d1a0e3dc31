"""The contract suite, and the reference records, on every installed game."""

import json

import pytest

import tablee
from tablee import testing
from tablee.core.records import positions
from tests.support.games.records import RECORDS


class TestEveryGame(testing.GameContract):
    @pytest.fixture(autouse=True, params=tablee.game_names())
    def _each_game(self, request):
        self.game_name = request.param


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
def test_reference_records_replay_with_their_legal_counts(path):
    record = json.loads(path.read_text())
    counts = [len(state.legal_moves()) for state in positions(record)]
    assert counts == [*record["legal_counts"], 0]
    state = tablee.replay(record)
    assert (state.scores(), state.winners) == (record["scores"], record["winners"])


@pytest.mark.slow
class TestEveryKernel(testing.KernelContract):
    @pytest.fixture(autouse=True, params=tablee.game_names())
    def _each_game(self, request):
        self.game_name = request.param
