"""A quick-match search's terms, in words."""

from tablee.community.matchmaking.pools import Wish
from tablee.core.registry import game_class
from tablee.core.text import Text, _, ngettext
from tablee.web.shell.paces import pace_name


def wish_facts(wish: Wish) -> dict[str, Text]:
    """Each of a wish's terms in words, by the name of its field."""
    game = wish.game_for(wish.players)
    return {
        "game": game.title,
        "preset": game.preset.label if game.preset else _("House rules"),
        "players": ngettext("{n} player", "{n} players", wish.players),
        "pace": pace_name(wish.pace, wish.rated),
        "rated": _("Rated") if wish.rated else _("Unrated"),
    }


def wish_summary(wish: Wish) -> list[Text]:
    """A search in a few words, leaving out what is usual."""
    usual = Wish(game=wish.game, players=min(game_class(wish.game).player_counts))
    shown = {"game", "pace", *usual.differences(wish)}
    return [words for name, words in wish_facts(wish).items() if name in shown]
