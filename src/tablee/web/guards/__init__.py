"""The checks that requests pass before any route: origins, sizes and rates. Also probes and logs.
"""
