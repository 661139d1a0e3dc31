"""The pages that players see around the boards. Nothing here names a game."""
