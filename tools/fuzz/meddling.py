"""A client that sends wrong versions of each request before the right one.

So they meet a table in just the state for which the right one was made.
"""

import contextlib
import copy
import json
import random
from pathlib import Path
from typing import Any

import httpx
import schemathesis
from schemathesis import checks

from tools.fuzz import guided, tally

# The schema cannot say which well-formed requests the rules allow, so refusing one is no fault.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)
_MOST_IDLE_LOOKS = 20
_ODD_TEXTS = ("", "-1", "0", "1", "3", "9" * 30, "1.5", "true", "\0", "İ", "x" * 201)


class Meddler(httpx.Client):
    def __init__(self, url: str, folder: Path, rng: random.Random) -> None:
        super().__init__(base_url=url, timeout=60, trust_env=False)
        self.described = httpx.get(f"{url}/api/openapi.json", trust_env=False).json()
        self._schema = schemathesis.openapi.from_dict(self.described)
        self._checks = [getattr(checks, name) for name in CHECKS]
        self._folder, self._rng = folder, rng
        self._actions: dict[str, Any] = {}
        """The latest action of each kind, from any table."""
        self.faults: dict[str, str] = {}
        self.begin_scene(chance=0)

    def begin_scene(self, chance: float) -> None:
        """`chance` is that of sending one more wrong request."""
        self._chance, self._people, self.has_meddled = chance, list[Any](), False
        self._idle_looks = 0

    def request(self, method: str, url: str, **keys: Any) -> httpx.Response:
        if (headers := keys.get("headers")) not in self._people:
            self._people.append(headers)
        if url.endswith("/actions"):
            self._actions[keys["json"]["do"]] = keys["json"]
        is_a_look = (method, url.count("/")) == ("GET", 3)
        self._idle_looks = self._idle_looks + 1 if is_a_look else 0
        assert not self.has_meddled or self._idle_looks < _MOST_IDLE_LOOKS, "It waits in vain."
        is_dull = is_a_look or url in ("/api/keys", "/api/permits")
        while self._rng.random() < self._chance * (0.1 if is_dull else 1):
            wrong_url, wrong = self._disturbed(url, copy.deepcopy(keys))
            accepted = self._checked(method, wrong_url, wrong, is_fuzzed=True).is_success
            self.has_meddled |= accepted and method != "GET"
        return self._checked(method, url, keys)

    def look_around(self) -> None:
        """Whatever a scene has come to, its people's pages can be drawn, and backups restored."""
        for headers in filter(None, self._people):
            cookie = {"cookie": f"witchtable={headers['authorization'].split()[1]}"}
            tables = self._checked("GET", "/api/tables", {"headers": headers})
            codes = [table["code"] for table in tables.json()] if tables.is_success else []
            for path in (f"/t/{code}{page}" for code in codes for page in ("", "/read", "/review")):
                self._checked("GET", path, {"headers": cookie})
            if codes and "x-permit" in headers:
                self._checked("GET", "/", {"headers": cookie})
                file = self._checked("GET", "/api/backup", {"headers": headers})
                sent = {"headers": headers, "content": file.content}
                report = self._checked("POST", "/api/backup", sent)
                if report.json().get("failures") != []:
                    self.faults.setdefault("a backup", f"{report.text}\n{file.text}")
        self.cookies.clear()

    def _disturbed(self, url: str, keys: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        rng, address, body = self._rng, httpx.URL(url), keys.get("json")
        if rng.random() < 0.15:
            return url, keys | {"headers": rng.choice(self._people)}
        if url.endswith("/actions") and rng.random() < 0.3:
            other = rng.choice(list(self._actions.values()))
            present = {key: body[key] for key in ("id", "turn") if key in body and key in other}
            return url, keys | {"json": other | present}
        if keys.get("content"):
            with contextlib.suppress(ValueError):
                body = json.loads(keys["content"])
            cut = rng.randrange(len(keys["content"]))
            keys["content"] = keys["content"][:cut] + keys["content"][cut + 1 :]
        if body:
            keys.pop("content", None)
            donor = copy.deepcopy([body, *self._actions.values()])
            with contextlib.suppress(IndexError):  # the donor had nothing that fits
                keys["json"] = guided.disturb(body, donor, rng)
        elif address.params:
            name = rng.choice(list(address.params))
            url = str(address.copy_set_param(name, rng.choice(_ODD_TEXTS)))
        return url, keys

    def _checked(self, method: str, url: str, keys: Any, is_fuzzed: bool = False) -> httpx.Response:
        body = keys.get("json")
        if body is not None:  # httpx would refuse half a character, or infinity
            keys = keys | {"json": None, "content": json.dumps(body)}
        response, path = super().request(method, url, **keys), url.partition("?")[0]
        operation = self._schema.find_operation_by_path(method, path)
        label = operation.label if operation else f"{method} {path}"
        tally.note(self._folder, label, body, response.status_code, is_fuzzed)
        try:
            assert not response.is_server_error, response.text
            if operation:
                case = operation.Case(path_parameters={"code": "CODE", "device": "ID"})
                case.validate_response(response, checks=self._checks)
        except (AssertionError, BaseExceptionGroup) as fault:
            sent = f"{method} {url} {keys.get('content', '')!s:.2000}"
            self.faults.setdefault(f"{label} {response.status_code}", f"{sent}\n{fault}")
        return response
