"""One module for each command. Each defines `command`, and makes slow imports only when run."""
