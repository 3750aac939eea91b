"""Whatever is refused, and wherever, the reason is in a player's words."""

import json
import re

import pytest

from tests.support.server import Person
from witchtable import load
from witchtable.games.shroud.exports import export
from witchtable.games.shroud.web.art import oracle_svg

JARGON = re.compile(r"`|\bnull\b|\b(int|str|bool|array|enum)\b|Expected|Object|Validation|\$\.")
ODD_VALUES = (None, True, -1, 1.5, 10**30, "", "x" * 100_001, [], [None], ["x"] * 51, {})
BROWSER = {"upgrade-insecure-requests": "1"}


def error(response, status=400):
    assert response.status_code == status, response.text
    return response.json()["error"]


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"title": "x" * 201}, "The title is too long: it can have at most 200 characters."),
        ({"timer": 0}, '"timer" must be at least 1.'),
        ({"timer": "soon"}, '"timer" must be a whole number, not text.'),
        ({"pace": "slow"}, '"pace" cannot be "slow".'),
        ({"colour": "red"}, '"colour" is not a known key.'),
        ({"options": {"spells": None}}, '"spells" was left empty, but must be text or a list.'),
        (
            {"leave_out": ["war", "x" * 201]},
            "Item 2 of the list of themes is too long: it can have at most 200 characters.",
        ),
        (
            {"name": "Ann \ud83d"},
            "That could not be read. It may hold half of an emoji, or be cut short.",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_table_that_cannot_be_opened_is_explained(http, wanted, message):
    body = json.dumps({"game": "covens", **wanted})
    assert error(Person(http).request("POST", "/api/tables", content=body)) == message


def test_a_paragraph_that_is_too_long_is_explained(http):
    refused = Person(http).open("shroud").attempt("paragraph", id="a", seat=0, text="x" * 100_001)
    assert error(refused) == "The text is too long: it can have at most 100,000 characters."


@pytest.mark.parametrize(
    "action",
    [
        {"do": "paragraph", "id": "a", "seat": 0, "text": "Hi", "was": [], "after": None},
        {"do": "configure", "pace": "easy", "timer": None},
        {"do": "sit", "seat": 0, "name": "Bo"},
        {"do": "enter", "id": "b", "turn": 0, "typed": "3"},
    ],
    ids=lambda action: action["do"],
)
def test_no_odd_value_in_an_action_brings_out_jargon(http, action):
    ann = Person(http).open("shroud")
    answers = [ann.attempt(**action | {key: odd}) for key in action for odd in ODD_VALUES]
    messages = {each.json()["error"] for each in answers if not each.is_success}
    assert len(messages) > 10
    assert [message for message in messages if JARGON.search(message)] == []


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("?since=-1", '"since" must be at least 0.'),
        ("/export", 'The address needs "as".'),
        ("/search?q=" + "x" * 201, "The search is too long: it can have at most 200 characters."),
    ],
    ids=range(3),
)
def test_a_bad_address_is_explained(http, path, message):
    assert error(Person(http).open("shroud").get(path)) == message


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "The request is empty."),
        (b"{", "That could not be read. It may hold half of an emoji, or be cut short."),
        (b"[]", "What was sent must be a set of keys and values, not a list."),
        (b"{}", '"game" is missing.'),
    ],
)
def test_a_body_that_is_no_request_is_explained(http, body, message):
    assert error(Person(http).request("POST", "/api/tables", content=body)) == message


def test_a_damaged_link_gets_a_page_that_says_so(http):
    page = http.get(f"/t/{Person(http).open().code}/review?eyes=two")
    said = "This link is damaged. &#34;eyes&#34; must be a whole number, not text."
    assert (page.status_code, said in page.text) == (400, True)


def test_a_refused_download_is_a_page_for_someone_who_followed_its_link(http):
    address = f"/api/tables/{Person(http).open().code}/text"
    page = http.get(address, headers=BROWSER)
    assert (page.status_code, page.headers["content-type"]) == (403, "text/html; charset=utf-8")
    assert error(http.get(address), 403) in page.text


@pytest.mark.parametrize("route", ["tables", "tables/{}/actions"])
def test_with_no_key_a_page_hears_of_cookies_and_a_program_of_keys(http, route):
    address = f"/api/{route.format(Person(http).open().code)}"
    body = {"game": "covens"} if route == "tables" else {"do": "start"}
    to_a_page = error(http.post(address, json=body, headers={"x-csrf-token": "a"}), 403)
    assert ("Allow cookies" in to_a_page, "/api/" in to_a_page) == (True, False)
    assert "POST /api/keys" in error(http.post(address, json=body), 403)


@pytest.mark.parametrize("route", ["stories", "reviews"])
@pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])
def test_an_export_offered_as_a_record_is_told_which_file_to_use(http, records, route, form):
    story = load(records / "shroud-two-witches.json")
    text = export(story, form, fiction_only=False, art=oracle_svg)
    message = error(Person(http).request("POST", f"/api/{route}", content=text))
    assert "only for reading" in message
    assert '"The whole story as one file"' in message


def test_uploaded_records_are_told_apart_and_never_await_a_move(http, records):
    whole = json.loads((records / "covens-captures.json").read_text("utf-8"))
    token = re.search(r'data-csrf="(\w+)"', http.get("/").text)[1]
    for kept in (20, 60, None):
        record = whole | {"moves": whole["moves"][:kept]}
        http.post("/api/reviews", json=record, headers={"x-csrf-token": token}).raise_for_status()
    home = http.get("/").text
    titles = re.findall(r"<strong><bdi>(.*?)</bdi>", home)
    assert (len(set(titles)), sum(title.endswith("(unfinished)") for title in titles)) == (3, 2)
    assert "Your move" not in home
    assert not any(table["your_move"] for table in http.get("/api/tables").json())


@pytest.mark.parametrize("route", ["devices", "alerts"])
def test_reading_what_needs_a_key_is_refused_in_the_same_words(http, route):
    http.cookies.clear()
    assert "POST /api/keys" in http.get(f"/api/{route}").json()["error"]
    assert "Allow cookies" in http.get(f"/api/{route}", headers={"x-csrf-token": "old"}).text
