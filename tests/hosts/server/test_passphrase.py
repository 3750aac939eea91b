import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.devices import owner_of
from tests.support.server import Person, RunningServer
from witchtable.tables.keys import hashed
from witchtable.web.access.guesses import Guesses
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.access.passphrase import Passphrase

WORDS = "Mab's café bees"
GAME, STORY = {"game": "covens"}, {"format": 1, "game": "shroud", "moves": []}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("passphrase")
    (folder / "words").write_text(f"{WORDS}\r\n", "utf-8-sig")
    flags = ("--passphrase-file", folder / "words", "--trusted-proxies", "127.0.0.1")
    with RunningServer(folder / "club.db", *flags, "--log-level", "debug") as running:
        yield running
    assert "bees" not in running.log


@pytest.fixture
def http(server):
    with server.client_from_afar() as client:
        yield client


def give_passphrase(person, words):
    return person.request("POST", "/api/permits", json={"passphrase": words})


def test_opening_and_importing_need_it_and_joining_does_not(http):
    ann, bo = Person(http), Person(http)
    assert ann.request("POST", "/api/tables", json=GAME).status_code == 401
    assert ann.request("POST", "/api/stories", json=STORY).status_code == 401
    assert give_passphrase(ann, "wasps").json() == {"error": "That is not the passphrase."}
    http.headers["x-permit"] = give_passphrase(ann, " mab\u2019s  CAFE\u0301 bees").json()["permit"]
    for _ in range(12):  # a right permit is no guess
        bo.code = ann.open().code
    assert ann.request("POST", "/api/stories", json=STORY).status_code == 201
    assert bo.request("POST", "/api/tables", json=GAME).status_code == 401
    bo.act("sit", seat=1, name="Bo")


def test_spaces_do_not_count(http):
    assert give_passphrase(Person(http), "mab'scaf\u00e9 be es").status_code == 201


def test_the_owner_is_never_asked(server, http):
    owner = owner_of(server, http)
    assert "What is the word?" not in owner.load("/new/covens")
    assert owner.open().code


def test_guesses_run_out_for_a_key(http):
    ann = Person(http)
    assert [give_passphrase(ann, "wasps").status_code for _ in range(11)] == [403] * 10 + [429]
    assert give_passphrase(ann, WORDS).status_code == 429


def test_a_clubs_typos_shut_out_neither_the_right_words_nor_a_permit(http):
    ann, bo = Person(http), Person(http)
    permit = give_passphrase(ann, WORDS).json()["permit"]
    assert {give_passphrase(Person(http), "wasps").status_code for _ in range(61)} == {403}
    assert give_passphrase(bo, WORDS).status_code == 201
    http.headers["x-permit"] = permit
    for _ in range(3):
        ann.open()


@pytest.mark.parametrize("route", ["/api//permits", "/api/tables"])
def test_no_other_route_guesses_faster_than_the_line(http, route):
    def guess(_):
        body = GAME if route == "/api/tables" else {"passphrase": "wasps"}
        return Person(http).request("POST", route, json=body).status_code

    http.headers["x-permit"] = "wrong"
    with ThreadPoolExecutor(8) as pool:
        assert 429 in list(pool.map(guess, range(90)))


def test_however_many_keys_guess_an_address_gets_so_many_tries_an_hour():
    now, checked = 0, []
    guesses = Guesses(lambda: now)
    for tick in range(36_000):
        now = tick / 10
        with contextlib.suppress(TooMany):
            checked.append(now + guesses.take_turn(Caller(f"key {tick}", "club"), 9).wait)
    assert 1_200 < sum(moment < 3_600 for moment in checked) <= 60 + 60 + 1_200
    assert guesses.take_turn(Caller("di", "afar")).wait == 0


def test_tries_past_the_allowance_are_taken_in_turn_and_a_full_line_costs_a_key_nothing():
    now = 0
    guesses = Guesses(lambda: now)
    waits = [guesses.take_turn(Caller(f"key {n}", "club"), 9).wait for n in range(64)]
    assert waits == [0] * 61 + [3, 6, 9]
    for _ in range(20):
        with pytest.raises(TooMany, match="Try again in 3 seconds"):
            guesses.take_turn(Caller("ann", "club"), 9)
    now = 3
    assert guesses.take_turn(Caller("ann", "club"), 9).wait == 9


def test_a_player_is_told_of_cookies_and_never_of_routes(http):
    page = {"x-csrf-token": "from a page whose cookie was not kept"}
    assert http.post("/api/tables", json=GAME, headers=page).json() == {
        "error": "Opening a table here takes a passphrase."
    }
    told = http.post("/api/permits", json={"passphrase": WORDS}, headers=page).json()["error"]
    assert told.startswith("This browser is not keeping Witchtable's cookie. Allow cookies for")
    assert "POST" not in told
    assert "POST /api/keys" in http.post("/api/permits", json={"passphrase": WORDS}).text


def test_making_ones_own_permits_is_no_way_round_that(http):
    ann = Person(http)

    def guess(words):
        http.headers["x-permit"] = Passphrase(words).permit(hashed(ann.key))
        return ann.request("POST", "/api/tables", json=GAME).status_code

    assert [guess("wasps") for _ in range(10)] + [guess(WORDS)] == [401] * 10 + [429]


def test_a_browser_with_an_old_permit_is_asked_again_and_loses_it(http):
    http.get("/")
    http.cookies.set("witchtable-permit", "old", "127.0.0.1")
    assert "What is the word?" in http.get("/new/covens").text
    assert "witchtable-permit" not in http.cookies


def test_an_empty_or_missing_file_never_means_an_open_door(run, tmp_path):
    flags = ("serve", "--port", 0, "--passphrase-file", tmp_path / "words")
    assert "cannot be read" in run(*flags).err
    (tmp_path / "words").write_text(" \n")
    assert "passphrase is empty" in run(*flags).err
