"""A person's record, as the home page tells it."""

import random
import re

import pytest

from tests.support.devices import paired
from tests.support.server import Person, finish, until


def home_of(person):
    page = person.http.get("/", headers={"cookie": f"witchtable={person.key}"}).text
    return " ".join(re.sub("<[^>]+>", " ", page).split())


def hunter_who_won(http, aid=None):
    """Against towns that play at random, that takes few tries. Lost games are deleted."""
    ann = Person(http)
    for seed in range(30):
        ann.open(seat=0, start=True, bots="random", options={"towns": 3})
        ann.act("look", round=1)
        until(lambda: (sight := ann.asked()) and sight["moves"])
        if aid:
            ann.get(f"/{aid}?seat=0").raise_for_status()
        finish([ann], random.Random(seed))
        if ann.see()["sights"][0]["view"]["winner"] == "hunter":
            return ann
        ann.request("DELETE", f"/api/tables/{ann.code}").raise_for_status()
    raise AssertionError("The Hunter never won.")


def test_the_record_follows_a_paired_device_and_forgets_a_deleted_game(http):
    ann = hunter_who_won(http)
    home = home_of(phone := paired(ann))
    assert "You won as the Hunter The Hunter won" in home
    assert "Random bots 3&nbsp;towns \N{EN DASH} 1 of 1 It counts" in home
    assert "Your record" not in home_of(Person(http))
    phone.request("DELETE", f"/api/tables/{ann.code}").raise_for_status()
    assert "Your record" not in home_of(ann)


@pytest.mark.parametrize("aid", ["hint", "odds"])
def test_a_win_with_an_aid_says_so(http, aid):
    home = home_of(hunter_who_won(http, aid))
    assert "You won as the Hunter, with help" in home
    assert "1 of 1 1 with help" in home
