"""The bots of Time Splicers, and the compiled rules that they search."""
