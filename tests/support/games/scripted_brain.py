"""Lost Cities with a brain that a test steers through files, in whichever process it runs.

A worker plays the last legal move and the stand-in the first, so a test sees who answered.
"""

import os
import time
from pathlib import Path

from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.generic import GenericBrain
from tablee.games.lost_cities import LostCities
from tablee.tables.thinking.child import report
from tests.support.games.reviews import harsh_review


def switch(name):
    return Path(os.environ["SCRIPTED_BRAIN"], name)


def wait_while(name):
    while switch(name).exists():
        time.sleep(0.01)


class ScriptedBrain(GenericBrain):
    def warm(self):
        switch("pid").write_text(str(os.getpid()))
        print("A stray print, as from a compiler.")
        wait_while("compiling")
        wait_while(f"compiling {self.game.name}")

    def choose(self, view, level, seed, budget):
        with switch("budgets").open("a") as budgets:
            print(budget, file=budgets)
        wait_while("thinking")
        if switch("raises").exists():
            raise RuntimeError("A bug in the brain.")
        return view.legal[-1]

    def move_values(self, view, budget, moves=()):
        best = self.choose(view, "expert", 0, budget)
        return [MoveValue(move, 0.75, 0.0) for move in sorted(view.legal, key=best.__ne__)]

    def stand_in(self, view, seed):
        return "nonsense" if switch("raises").exists() else view.legal[0]


class Scripted(LostCities):
    def brain(self):
        return ScriptedBrain(self)


class Neglected(Scripted):
    name = "neglected"


def scripted_review(record, _first_ply):
    report("slips", harsh_review(record)["decisions"][:1])
    report("progress", 0.5)
    wait_while("thinking")
    if switch("raises").exists():
        raise RuntimeError("A bug in the review.")
    return {"moves": len(record["moves"]), "decisions": []}
