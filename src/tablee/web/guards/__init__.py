"""The checks that requests pass before any route, and the probes, metrics and logs."""
