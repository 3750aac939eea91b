"""The API of a server of its own: no failure, and no answer that OpenAPI leaves out.

For half of the time it meddles with scenes, and for the rest schemathesis makes requests from the
schema. It also fails if an operation or a kind of action was never accepted.
"""

import json
import os
import random
import subprocess
import sys
import time
import traceback
from functools import partial
from pathlib import Path

import httpx

from tests.support import server as servers
from tests.support.push import PushService
from tools.fuzz import scenes, tally
from tools.fuzz.meddling import CHECKS, Meddler
from tools.fuzz.scenes import Guest

NO_LIMIT_ON_GUESSES = dict.fromkeys(("WRONG_PASSPHRASES_AN_HOUR", "WRONG_CODES_AN_HOUR"), (0, 0))


def play_scenes(http: Meddler, push: PushService, seconds: float, rng: random.Random) -> None:
    """Each is played once as it is written, and then with meddling until the time is up."""
    every = [*scenes.SCENES, lambda new, _: scenes.alerts(new, push.mailbox(None))]
    end, chance = time.monotonic() + seconds, 0.0
    while time.monotonic() < end or not chance:
        for scene in every:
            http.begin_scene(chance)
            try:
                scene(partial(Guest, http), rng)
            except (AssertionError, httpx.HTTPStatusError, LookupError, TypeError, ValueError):
                if not http.has_meddled:  # and a refused request changes nothing
                    http.faults.setdefault(scene.__name__, traceback.format_exc())
            http.look_around()
            if chance and time.monotonic() > end:
                break
        chance = rng.choice((0.3, 0.6, 0.8))


def settings(http: httpx.Client, push: PushService) -> str:
    """Made-up keys, codes and games would be refused at once, so real ones are mixed in."""
    ann, without_tables = Guest(http), Guest(http)
    codes = [
        ann.open().code,
        ann.open(seat=1, start=True).code,
        ann.go("/api/reviews", content=scenes.FINISHED_GAME).code,
        ann.go("/api/stories", content=scenes.STORY).code,
        ann.open("shroud", options={"witches": 2}, real_dice=True).code,
        ann.open().code,
    ]
    return f"""
        headers = {{ Authorization = "Bearer {ann.key}", X-Permit = "{ann.headers["x-permit"]}" }}
        [dictionaries.codes]
        values = {json.dumps(codes)}
        [dictionaries.games]
        values = ["covens", "shroud"]
        [dictionaries.small]
        values = [0, 1, 2, 3]
        [dictionaries.bots]
        values = ["random", "steady"]
        [dictionaries.endpoints]
        values = ["{push.origin}/fuzz"]
        [parameters]
        "query.seat" = {{ dictionary = "small", probability = 0.7 }}
        "body.seat" = {{ dictionary = "small", probability = 0.7 }}
        "body.place" = {{ dictionary = "small", probability = 0.7 }}
        "body.position" = {{ dictionary = "small", probability = 0.7 }}
        "body.bots" = {{ dictionary = "bots", probability = 0.8 }}
        "body.endpoint" = {{ dictionary = "endpoints", probability = 1.0 }}
        "path.code" = {{ dictionary = "codes", probability = 0.9 }}
        "body.game" = {{ dictionary = "games", probability = 0.9 }}
        [[operations]]
        include-path-regex = "^/api/(alerts|devices)"
        headers = {{ Authorization = "Bearer {without_tables.key}" }}
        [[operations]]
        include-name = "DELETE /api/tables/{{code}}"
        parameters = {{ "path.code" = "{codes[-1]}" }}
    """


def run_schemathesis(url: str, push: PushService, folder: Path, seconds: int) -> bool:
    with httpx.Client(base_url=url, timeout=60) as http:
        (folder / "schemathesis.toml").write_text(settings(http, push), "utf-8")
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run"),
        *(f"{url}/api/openapi.json", "--url", url, "--max-time", str(seconds)),
        *("--checks", ",".join((*CHECKS, "unsupported_method")), "--continue-on-failure"),
    ]
    hooks = {"SCHEMATHESIS_HOOKS": tally.__name__, "PYTHONPATH": str(servers.ROOT)}
    return subprocess.call(command, cwd=folder, env=os.environ | hooks) == 0


def run(folder: Path, seconds: int) -> bool:
    env = {"WITCHTABLE_PASSPHRASE": scenes.PASSPHRASE, "WITCHTABLE_VISITOR_LIMITS": "off"}
    rng = random.Random()
    with (
        PushService() as push,
        servers.RunningServer(
            folder / "fuzz.db", "--push-hosts", push.origin, limits=NO_LIMIT_ON_GUESSES, env=env
        ) as server,
        Meddler(server.url, folder, rng) as http,
    ):
        play_scenes(http, push, seconds / 2, rng)
        passed = run_schemathesis(server.url, push, folder, max(1, seconds // 2))
    print(*(line for line in server.log.splitlines() if " opened game " not in line), sep="\n")
    for name, fault in http.faults.items():
        print(f"\nFault in {name}:\n{fault}".encode(errors="backslashreplace").decode())
    if missed := tally.report(folder, http.described):
        print(f"Never reached: {', '.join(missed)}.")
    return passed and not (http.faults or missed or "Traceback" in server.log)


if __name__ == "__main__":
    sys.exit(not run(Path(sys.argv[1]), int(sys.argv[2])))
