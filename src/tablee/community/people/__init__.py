"""Who the players are: guests, accounts, bot accounts, their names and their sessions."""
