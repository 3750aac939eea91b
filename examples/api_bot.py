"""Plays Town 1 at random through the JSON API: python examples/api_bot.py [SERVER]"""

import json
import random
import sys
import uuid

import httpx
from websockets.sync.client import connect

server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
headers = {"Authorization": f"Bearer {httpx.post(f'{server}/api/keys').json()['key']}"}
wanted = {"game": "covens", "seat": 1, "name": "Robin", "start": True, "pace": "instant"}
code = httpx.post(f"{server}/api/tables", json=wanted, headers=headers).json()["code"]
table = f"{server}/api/tables/{code}"

answered = None
with connect(f"{table.replace('http', 'ws', 1)}/live", additional_headers=headers) as socket:
    for snapshot in map(json.loads, socket):
        for told in snapshot["history"]:
            print(told["text"])
        if snapshot["over"]:
            break
        sight = snapshot["sights"][0]
        if sight["moves"] and sight["turn"] != answered:
            move, turn = random.choice(sight["moves"]), sight["turn"]
            action = {"do": "move", "move": move, "turn": turn, "id": str(uuid.uuid4())}
            # If another town has just cast the same spell, the next snapshot asks again.
            if httpx.post(f"{table}/actions", json=action, headers=headers).status_code != 422:
                answered = turn
