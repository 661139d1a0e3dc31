"""The routes and pages of the lobby, quick match and challenges."""
