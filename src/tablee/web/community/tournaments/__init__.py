"""Tournaments' routes, pages and downloads."""
