"""One player's columns, read from a file as people type or save it."""
