"""Applies a lean socket's message to the table before it, as a client does."""


def changed(before, changes):
    """What a lean reader does with a message, as the manual describes it."""
    after = dict(before)
    for key, value in changes.items():
        if key.startswith("+"):
            after[key[1:]] = before[key[1:]] + value
        elif key.startswith("~"):
            after[key[1:]] = changed(before[key[1:]], value)
        else:
            after[key] = value
    return after
