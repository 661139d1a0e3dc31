"""What games leave behind: ratings, totals, and lists of tables."""
