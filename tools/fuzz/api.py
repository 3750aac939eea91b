"""schemathesis against a server of its own: no failure, and no answer that OpenAPI leaves out."""

import json
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.server import Person, RunningServer

# The schema cannot say which well-formed requests the rules allow, so refusing one is no fault.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "unsupported_method",
)


def settings(codes: list[str]) -> str:
    """Made-up codes and games would be refused at once, so real ones are mixed in."""
    return f"""
        [dictionaries.codes]
        values = {json.dumps(codes)}
        [dictionaries.games]
        values = ["covens", "shroud"]
        [dictionaries.small]
        values = [0, 1, 2, 3]
        [dictionaries.bots]
        values = ["random", "steady"]
        [parameters]
        "body.seat" = {{ dictionary = "small", probability = 0.7 }}
        "body.place" = {{ dictionary = "small", probability = 0.7 }}
        "body.bots" = {{ dictionary = "bots", probability = 0.8 }}
        "path.code" = {{ dictionary = "codes", probability = 0.9 }}
        "body.game" = {{ dictionary = "games", probability = 0.9 }}
        [[operations]]
        include-method = "DELETE"
        parameters = {{ "path.code" = "{codes[-1]}" }}
    """


def run(folder: Path, seconds: str) -> bool:
    with RunningServer(folder / "fuzz.db") as server, httpx.Client(base_url=server.url) as http:
        ann = Person(http)
        codes = [
            ann.open().code,
            ann.open(seat=1, start=True).code,
            ann.open("shroud", start=True).code,
            ann.open("shroud", options={"witches": 2}, real_dice=True).code,
            ann.open().code,
        ]
        (folder / "schemathesis.toml").write_text(settings(codes), "utf-8")
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            *(f"{server.url}/api/openapi.json", "--url", server.url),
            *("--header", f"Authorization: Bearer {ann.key}"),
            *("--checks", ",".join(CHECKS), "--max-time", seconds),
            "--continue-on-failure",
        ]
        status = subprocess.call(command, cwd=folder)
    print(server.log)
    return status == 0 and "Traceback" not in server.log


if __name__ == "__main__":
    sys.exit(not run(Path(sys.argv[1]), sys.argv[2]))
