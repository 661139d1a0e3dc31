"""Games as an author who writes only the rules would bring them: no board, no kernel, no art."""

from tablee import Game
from tablee.authoring import Layout, Text
from tablee.games.schotten_totten import SchottenTotten


class BareStones(SchottenTotten):
    name, title = "bare-stones", Text("Bare Stones")
    rule_of_thumb, describe, tutorial = Game.rule_of_thumb, Game.describe, Game.tutorial

    def brain(self):
        return None


class PlainStones(BareStones):
    name, title = "plain-stones", Text("Plain Stones")
    rule_of_thumb = SchottenTotten.rule_of_thumb
    board_layout = Layout(
        colours={"B": "#1d5bb0", "G": "#1f7537", "O": "#a34e00", "P": "#7640ad", "R": "#bd1c32"},
        labels={"sides": Text("Cards"), "owners": Text("Claimed by")},
        rows=("sides", "hand_sizes"),
        places=tuple("123456789"),
        owners=("owners",),
        hidden=("claims", "complete_first", "past_rounds", "starter"),
    )


class Seventh(BareStones):
    name, title = "seventh", Text("Seventh Heaven")


class Eighth(BareStones):
    name, title = "eighth", Text("The Eighth Wonder of the World")
