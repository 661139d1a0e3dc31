"""Does the first seat win more often on your site?

tablee export > games.jsonl
python study_export.py games.jsonl
"""

import fileinput
import json
from collections import defaultdict
from statistics import fmean

import tablee

shares = defaultdict(list)
with fileinput.input(encoding="utf-8") as lines:
    for line in lines:
        state = tablee.replay(json.loads(line))
        share = (0 in state.winners) / len(state.winners)
        shares[state.game.name, state.game.players].append(share)

for (name, players), wins in sorted(shares.items()):
    print(f"{name}, {players} players: seat 0 won {fmean(wins):.0%} of {len(wins)} games")
