"""What `KernelContract` runs to hold a game's kernel to its rules."""
