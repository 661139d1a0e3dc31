"""A table as a value: its events, their fold, and who may do what. Nothing here does I/O."""
