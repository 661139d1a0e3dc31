"""How to make a move on each game's board."""

from tests.support import lost_cities_clicks, time_splicers_clicks

BOARDS = {"lost-cities": lost_cities_clicks, "time-splicers": time_splicers_clicks}
