"""Every route, socket message and command, on a site of the usual size and on one ten times it."""
