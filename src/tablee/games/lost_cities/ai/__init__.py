"""The compiled rules of Lost Cities, and the bots that play on them."""
