"""Plays one seat of Five Card Trick at random: SEAT_TOKEN=... python bot.py SERVER_URL GAME_ID"""

import os
import random
import sys
import time

import httpx


def choose(choices: dict) -> dict:
    """The only part that knows the match."""
    cards = random.choice(choices["pairs"])
    return {"cards": cards, "block": random.choice(choices["block"]) if "block" in cards else None}


def play(http: httpx.Client, game: str) -> str:
    """Moves if a move is wanted, and returns the ETag of the view that it went by."""
    answer = http.get(game).raise_for_status()
    view = answer.json()
    if view["status"] != "running":
        print("Won by", *view["result"]["winners"])
        sys.exit()
    if view["choices"] and not view["submission"]:
        phase, move = view["phase"]["id"], choose(view["choices"])
        sent = http.put(f"{game}/phases/{phase}/submission", json={"move": move})
        if sent.status_code != 409:  # The phase has closed meanwhile, and an event will say so.
            print(phase, sent.raise_for_status().json()["reading"], flush=True)
    return answer.headers["ETag"]


def follow(http: httpx.Client, game: str) -> None:
    """With the ETag, an event comes at once if anything changed before the stream opened."""
    with http.stream("GET", f"{game}/stream", params={"etag": play(http, game)}) as stream:
        if stream.is_error:
            stream.read()
        for line in stream.raise_for_status().iter_lines():
            if line.startswith("data:"):
                play(http, game)


url, game_id = sys.argv[1:]
token = {"Authorization": f"Bearer {os.environ['SEAT_TOKEN']}"}
# A stream says something every 15 seconds, so a long silence is a lost connection.
with httpx.Client(base_url=url, headers=token, timeout=40) as client:
    while True:
        try:
            follow(client, f"/v1/games/{game_id}")
        except httpx.TransportError as error:
            print("Reconnecting after", repr(error), file=sys.stderr)
        except httpx.HTTPStatusError as error:
            if error.response.is_client_error and error.response.status_code != 429:
                sys.exit(error.response.json()["detail"])
            time.sleep(int(error.response.headers.get("Retry-After", 0)))
        time.sleep(2)
