"""The routes and pages of the deal of the day, and of the deals that players send."""
