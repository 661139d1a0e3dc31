"""Bots that break the arena's rules, named as `tests.support.games.faulty_bots:Class`."""


class Cheat:
    def __init__(self, game, seed):
        print("chatter that must not spoil the results")

    def choose(self, view):
        return "play [bold]R99"


class Crash(Cheat):
    def choose(self, view):
        if len(view.moves) > 3:
            raise KeyError("lost my notes")
        return view.legal[0]
