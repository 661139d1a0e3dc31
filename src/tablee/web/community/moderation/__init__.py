"""The routes and pages of players' reports and moderators' actions."""
