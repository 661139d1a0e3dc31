"""Games played on the site: their events, the live copies in memory, and the bots' workers."""
