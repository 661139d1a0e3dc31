"""One thin module a command. Each exposes `command`, and imports what is heavy only when run."""
