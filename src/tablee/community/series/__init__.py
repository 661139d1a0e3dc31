"""Series, which add up several tournaments, and can make one every week."""
