"""For people who study games and bots: matches, simulations and reinforcement learning."""
