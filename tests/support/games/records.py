"""Reference games from a separate implementation of the rules."""

import json
from pathlib import Path

RECORDS = Path(__file__).parents[2] / "records"


def reference_record(name):
    return json.loads((RECORDS / f"{name}.json").read_text())
