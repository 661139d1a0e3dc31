"""What reaches a server, as its own log tells it. A browser also reports what its cache answers."""

import json


def requests_to(server):
    """The route of each HTTP request so far. The server must have `log_format="json"`."""
    lines = [json.loads(line) for line in server.output().splitlines() if line.startswith("{")]
    return [line["route"] for line in lines if line["event"] == "request"]
