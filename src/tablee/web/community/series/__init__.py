"""The routes, pages and spreadsheet of a series."""
