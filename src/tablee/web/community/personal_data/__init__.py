"""The routes by which players download or erase their data."""
