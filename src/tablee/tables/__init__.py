"""Live tables: seats, the road of a move, clocks and bot turns."""
