"""How to make a move on each game's board."""

from tests.support.pages import lost_cities_clicks, schotten_totten_clicks, time_splicers_clicks

BOARDS = {
    "lost-cities": lost_cities_clicks,
    "schotten-totten": schotten_totten_clicks,
    "time-splicers": time_splicers_clicks,
}
FORCED = ([], ["end"], ["pass"])
"""Lists of legal moves that leave a player nothing to do."""
