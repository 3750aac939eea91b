"""A story's read-only link publishes every writer's prose, so each of them has a say."""

import io
import re
import zipfile

import pytest

import witchtable
from tests.support.server import Person
from tests.support.travelling import send
from witchtable.core.versions import source_of
from witchtable.games.shroud.table.setup import StoryHosting, StorySetup
from witchtable.tables.keys import hashed
from witchtable.tables.local import Saves
from witchtable.tables.setup import Player
from witchtable.tables.table import Table


@pytest.fixture
def writers(http):
    ann = Person(http).open("shroud", options={"witches": 3}, bots=None)
    bo = Person(http, ann.code)
    bo.act("sit", seat=1, name="Bo")
    return ann, bo


def agree(*people):
    for person in people:
        person.act("configure", readable=True)
    return people[0].see()["watch_code"]


def test_it_needs_every_writer_and_any_of_them_ends_it(writers, http):
    ann, bo = writers
    assert agree(ann, ann) is None
    assert bo.see()["info"]["agreed_to_readers"] == [0]
    reader = Person(http, agree(bo))
    assert reader.get().is_success
    bo.act("configure", readable=False)
    assert reader.get().status_code == 404
    assert agree(bo) is None  # the others are asked again


def test_a_writer_who_joins_is_not_published_until_they_agree(writers, http):
    reader, cy = Person(http, agree(*writers)), Person(http, writers[0].code)
    cy.act("sit", seat=2, name="Cy")
    assert reader.get().status_code == 404
    assert Person(http, agree(cy)).get().is_success


def test_the_leaving_of_a_writer_who_had_not_agreed_publishes_nothing(writers):
    ann, bo = writers
    agree(ann)
    bo.act("free", seat=1)
    assert ann.see()["watch_code"] is None


@pytest.mark.parametrize(("count", "status"), [(1, 200), (2, 404)])
def test_a_link_from_before_consent_was_kept_lasts_only_for_a_lone_writer(
    server, http, count, status
):
    players = tuple(Player(n + 1, f"W{n}", (n,), (hashed(str(n)),)) for n in range(count))
    setup = StorySetup(players=players, hosting=StoryHosting(watch_code=f"readers{count}"))
    store = Saves(str(server.database))
    store.save([Table(witchtable.new_game("shroud", witches=2), setup, f"writers{count}")])
    store.close()
    assert Person(http, setup.hosting.watch_code).get().status_code == status


@pytest.fixture
def renamed(http):
    """A story in which a real name was taken out, and someone with its read-only link."""
    ann = Person(http).open("shroud", bots=None)
    at = ann.act("paragraph", id="p", seat=0, text="[[Vera Lind]] knocks.")["place"]
    (place,) = map(int, ann.see()["info"]["story"]["characters"])
    ann.act("amend", place=place, move={"do": "character", "name": "Mab"})
    ann.act("amend", place=place, move={"do": "character", "name": "Mab", "aliases": []})
    links = {"my aunt": place}
    was = ["[[Vera Lind]] knocks."]
    ann.act("paragraph", id="q", seat=0, place=at, text="[[my aunt]] knocks.", was=was, links=links)
    return ann, Person(http, agree(ann))


def folders_record(person):
    folder = zipfile.ZipFile(io.BytesIO(person.get("/export?as=obsidian").content))
    return next(folder.read(it) for it in folder.namelist() if it.endswith(".json")).decode()


def test_nothing_that_a_reader_gets_can_confirm_a_guess_at_a_name_that_was_taken_out(renamed, http):
    ann, reader = renamed
    hashes = {source_of("Vera Lind"), source_of(("Character", "Vera Lind", 0))}
    own = ann.get("/record").text
    assert all(each in own for each in hashes)
    page = http.get(f"/t/{reader.code}").text
    assert re.search(r"<(a|button)[^>]*>(<bdi>)?my aunt<", page)
    given = (reader.get().text, reader.get("/record").text, page, *map(folders_record, renamed))
    for text in given:
        assert "Mab" in text
        assert not any(each in text for each in (*hashes, "Vera", '"versions"'))


def test_a_readers_copy_keeps_its_links_and_is_never_merged_into_the_original(renamed):
    ann, reader = renamed
    before, copy = ann.get("/record").text, reader.get("/record").text
    (code,) = send(ann, copy.encode()).json()["codes"]
    assert code != ann.code
    assert ann.get("/record").text == before
    exported = ann.request("GET", f"/api/tables/{code}/export?as=html").text
    assert exported == ann.get("/export?as=html").text
