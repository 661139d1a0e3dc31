"""Who may do what at a table.

Each decision is a pure function of the table. It returns the event to append, or None if the
request has already taken effect (so a retry is harmless), or it raises a `Refusal`.
"""
