"""The routes, pages and downloads of tournaments."""
