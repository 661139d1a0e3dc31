"""Duplicate play: all the tables of a round get the same deal, and like seats are compared."""
