"""Tables in play: their log, their copies in memory, and who is connected to them."""
