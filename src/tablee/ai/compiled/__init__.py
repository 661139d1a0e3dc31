"""What is built on a game's kernel with Numba: its network, its search and its playouts."""
