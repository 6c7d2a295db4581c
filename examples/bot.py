"""A program that plays both games through the API, with nothing but the standard library.

    OKIYA_TOKEN=... python bot.py http://127.0.0.1:8000                # accept all challenges
    OKIYA_TOKEN=... python bot.py http://127.0.0.1:8000 okiya Sparrow  # play one match

It moves at random. Put your own ideas in `choose`.
"""

import json
import os
import random
import sys
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    pass


def choose(match):
    return random.choice(match["legal_moves"])


def call(method, path, body=None):
    token = os.environ["OKIYA_TOKEN"]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = body and json.dumps(body).encode()
    request = Request(f"{sys.argv[1].rstrip('/')}/api/v1{path}", data, headers, method=method)
    while True:
        try:
            with urlopen(request, timeout=60) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code in (403, 409, 422):
                raise Refused(json.load(error)["detail"]) from None
            if error.code not in (429, 503):
                raise
            time.sleep(int(error.headers.get("Retry-After", 1)))


def take_turn(match):
    with suppress(Refused):  # such as when the opponent has just resigned
        while match["legal_moves"]:  # a turn of IKI is several moves
            move = {"version": match["version"], "move": choose(match)}
            match = call("POST", f"/matches/{match['id']}/moves", move)


def play_one(game, *opponents):
    clock = {"seconds": 600, "increment": 5}
    terms = {"game": game, "opponents": opponents, "rated": False, "clock": clock}
    challenge = call("POST", "/challenges", terms)
    while challenge["status"] == "waiting":
        challenge = call("GET", f"/challenges/{challenge['id']}/wait")
    if not challenge["match"]:
        sys.exit(f"The challenge ended: {challenge['status']}.")
    while (match := call("GET", f"/matches/{challenge['match']}/wait"))["status"] == "playing":
        take_turn(match)
    for seat in match["seats"]:
        print(f"{seat['player']}: rank {seat['rank']}, score {seat['score']}")


def play_all_comers():
    while True:
        work = call("GET", "/me/wait")
        for challenge in work["challenges"]:
            try:
                call("POST", f"/challenges/{challenge['id']}/accept")
            except Refused:
                with suppress(Refused):
                    call("POST", f"/challenges/{challenge['id']}/decline")
        for match in work["matches"]:
            take_turn(call("GET", f"/matches/{match['id']}"))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    elif len(sys.argv) > 2:
        play_one(*sys.argv[2:])
    else:
        play_all_comers()
