"""What every service runs on: time, background tasks, refusals, fair queues and this node."""
