"""A program that uses a running site through its public routes alone."""

import time
from contextlib import contextmanager

import httpx


@contextmanager
def guest_client(url, name="Ada"):
    hooks = {"response": [lambda response: response.raise_for_status()]}
    with httpx.Client(base_url=url, trust_env=False, timeout=60, event_hooks=hooks) as client:
        token = client.post("/api/guests", json={"name": name}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        yield client


def play_against_a_bot(client, game, **options):
    """Play the first legal move until the game is over, and return its record."""
    wish = {"game": game, "options": options, "seats": ["me", "bot:easy"]}
    table = client.post("/api/tables", json=wish).json()
    path = f"/api/tables/{table['id']}"
    while table["status"] == "playing":
        if table["legal"]:
            move = {"ply": table["ply"], "move": table["legal"][0]}
            table = client.post(f"{path}/moves", json=move).json()
        else:
            time.sleep(0.01)
            table = client.get(path).json()
    return client.get(f"{path}/record").json()
