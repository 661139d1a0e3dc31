"""What every page stands on: its frame, its language, its files and the visitor's inbox."""
