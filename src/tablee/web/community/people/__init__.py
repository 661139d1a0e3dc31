"""The routes and pages of guests, accounts and bot accounts."""
