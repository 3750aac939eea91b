"""What `make fuzz` and odd input by hand have found."""

import json

import pytest

from tests.support.server import Person

HALF = "\ud800"


@pytest.mark.parametrize(
    "change",
    [
        {"game": HALF},
        {"options": {HALF: 1}},
        {"options": {"swap": HALF}},
        {"moves": [HALF]},
        {"moves": [{"do": HALF}]},
        {"moves": [{"do": "card", "card": HALF, "reversed": False}]},
    ],
    ids=range(6),
)
def test_a_refusal_that_quotes_half_a_character_can_still_be_sent(http, change):
    record = json.dumps({"format": 1, "game": "shroud", "moves": [], **change})
    refused = Person(http).request("POST", "/api/stories", content=record)
    assert (refused.status_code, list(refused.json())) == (400, ["error"])


def test_a_qr_code_is_not_described_as_being_as_short_as_its_link(http):
    described = http.get("/api/openapi.json").json()
    answer = described["paths"]["/api/qr"]["post"]["responses"]["200"]["content"]
    name = answer["application/json"]["schema"]["$ref"].split("/")[-1]
    assert described["components"]["schemas"][name]["properties"]["url"] == {"type": "string"}


@pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])
def test_an_export_comes_as_a_type_that_is_described(http, form):
    sent = Person(http).open("shroud").get(f"/export?as={form}").headers["content-type"]
    described = http.get("/api/openapi.json").json()["paths"]["/api/tables/{code}/export"]
    assert sent.partition(";")[0] in described["get"]["responses"]["200"]["content"]


def test_a_host_too_long_for_a_link_is_refused(http):
    assert "too long" in http.get("/", headers={"host": "localhost:" + "1" * 3_000}).text


def test_every_operation_describes_its_refusals(http):
    for path in http.get("/api/openapi.json").json()["paths"].values():
        for operation in path.values():
            for status in ("400", "403", "429", "503"):
                refusal = operation["responses"][status]["content"]["application/json"]
                assert refusal["schema"]["required"] == ["error"]
