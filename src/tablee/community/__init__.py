"""The people at the tables: who they are, how they meet, and how they have done."""
