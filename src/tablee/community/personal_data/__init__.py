"""What is stored about a player: its download, its erasure, and the sweeping of what is unused."""
