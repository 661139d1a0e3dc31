"""Deals that several people play, each at their own table: the daily one, and those sent."""
