"""The compiled rules of Schotten Totten, and its bots."""
