"""The routes and pages of ratings and leaderboards."""
