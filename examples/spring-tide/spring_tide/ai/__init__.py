"""A kernel, a codec and features. Tablée does the rest."""
