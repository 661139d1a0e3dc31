"""One folder a game, each found through the `tablee.games` entry point."""
