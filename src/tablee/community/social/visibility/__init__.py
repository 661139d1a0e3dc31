"""Who may see what: tables, finished games, chat and presence.

A viewer is a player's id, or None for someone with no token. Hidden cards are not decided here:
each game leaves them out of its views.
"""
