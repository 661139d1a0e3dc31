"""Letting time pass, and the site remove what nobody wants."""

from tablee.tables.model.pace import DAY


async def days_pass(node, days):
    """Let days pass in which no player visits the site."""
    sweeper = node.site.community.sweeper
    await sweeper.note_visits()
    node.site.tables.cache._tables.clear()
    node.clock.step(days * DAY)
    await sweeper.sweep()
