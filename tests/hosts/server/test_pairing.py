"""Pairing devices, removing them, and recovery codes."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.formats.keep import HERE, PHONE_KEY, RECOVERY_CODE
from tests.support.devices import (
    Browser,
    devices_of,
    id_of,
    link_of,
    paired,
    recovery_code_of,
    remove,
    seats_of,
    socket_of,
    tables_of,
    use,
)
from tests.support.server import Person, RunningServer, seated, until
from witchtable.core import limits
from witchtable.hosts.server.pairing import codes
from witchtable.hosts.server.pairing.invitations import Invitations
from witchtable.tables.keys import hashed, new_key
from witchtable.tables.setup import Player


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each test is at an address of its own, so that its wrong codes count against no other."""
    database = tmp_path_factory.mktemp("pairing") / "saves.db"
    with RunningServer(database, "--trusted-proxies", "127.0.0.1") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def http(server):
    with server.client_from_afar() as client:
        yield client


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: socket.recv(timeout=30), None))
    return closed.value.rcvd.code


def test_paired_devices_share_every_table_present_and_future(http):
    laptop, phone = Person(http).open("shroud"), Person(http).open(seat=1, start=True)
    present = {laptop.code, phone.code}
    paired(laptop, phone)
    assert tables_of(laptop) == tables_of(phone) == present
    tablet = paired(phone)
    later = {each.open("shroud").code for each in (laptop, phone, tablet)}
    assert tables_of(laptop) == tables_of(phone) == tables_of(tablet) == present | later
    laptop.code = tablet.code
    assert laptop.asked() == tablet.asked() is not None
    assert len(devices_of(laptop)) == 3
    assert tables_of(Person(http)) == set()


def test_two_sets_of_devices_become_one_and_both_recovery_codes_go_on_working(http):
    ann, other = Person(http).open(), Person(http).open()
    everyone = [ann, other, paired(ann), paired(other)]
    written = [recovery_code_of(ann), recovery_code_of(other)]
    paired(ann, other)
    for code in written:
        everyone.append(Person(http))
        use(everyone[-1], code).raise_for_status()
    assert [tables_of(each) for each in everyone] == [{ann.code, other.code}] * 6


def test_devices_that_sat_apart_keep_their_own_seats(http):
    hunter, town = seated(http, 0, 1)
    paired(hunter, town)
    assert (seats_of(hunter), seats_of(town), seats_of(paired(town))) == ([0], [1], [0])


def test_a_paired_device_cannot_change_sides(http):
    hunter, town = seated(http, 0, 1)
    phone = paired(hunter)
    hunter.act("free", seat=0)
    town.act("free", seat=2)
    assert phone.attempt("sit", seat=2, name="Di").status_code == 403
    assert Person(http, town.code).attempt("sit", seat=2, name="Di").is_success


def test_a_link_works_once_even_for_two_at_the_same_moment(http):
    ann, others = Person(http).open(), [Person(http) for _ in range(4)]
    code = link_of(ann)["code"]
    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(lambda each: use(each, code).status_code, others))
    assert statuses == [200, 403, 403, 403]
    assert sum(bool(tables_of(each)) for each in others) == 1


def test_previews_and_opening_it_where_it_was_made_do_not_use_a_link_up(http):
    ann = Person(http).open()
    phone, link = Person(http).open(), link_of(ann)
    for method in ("GET", "HEAD"):
        page = http.request(method, link["url"])
        assert page.status_code == 200
        assert link["code"] not in page.text
    seen = use(phone, link["url"], "/preview").json()
    assert (seen["devices"], seen["own_tables"], seen["already"]) == (["A program"], 1, False)
    assert use(ann, link["url"], "/preview").json()["already"]
    assert use(ann, link["url"]).is_success
    assert use(phone, f"({link['url']}).").is_success
    assert ann.code in tables_of(phone)


def test_a_link_runs_out_and_a_new_one_cancels_it(monkeypatch):
    invitations, now = Invitations(), [0]
    monkeypatch.setattr("time.time", lambda: now[0])
    first, second, others = (invitations.make(by) for by in ("ann", "ann", "bo"))
    now[0] = limits.PAIRING_MINUTES * 60 - 1

    def works(made):
        return {bool(invitations.find(codes.hash_of(code))) for code in made}

    assert [works(each) for each in (first, second, others)] == [{False}, {True}, {True}]
    now[0] += 1
    assert works(second) == {False}


@pytest.mark.parametrize(("used", "other"), [("code", "url"), ("url", "code")])
def test_a_link_and_its_typed_code_are_used_up_together(http, used, other):
    link = link_of(Person(http))
    assert use(Person(http), link[used]).is_success
    assert use(Person(http), link[other]).status_code == 403


def test_there_is_no_qr_code_of_a_link_that_no_phone_could_open(http):
    assert link_of(Person(http))["qr"] is None


def test_a_removed_device_loses_everything_and_its_tables_stay(http):
    ann, _ = seated(http, 1, 2)
    phone = paired(ann)
    link = link_of(ann)["code"]
    with socket_of(ann) as socket:
        assert json.loads(socket.recv())["sights"][0]["seat"] == 1
        assert remove(phone, ann).status_code == 204
        assert closing_code(socket) == 4403
    for refused in (ann.get(), ann.request("GET", "/api/tables"), ann.attempt("key")):
        assert (refused.status_code, "was removed" in refused.text) == (403, True)
    with socket_of(ann) as socket:
        assert closing_code(socket) == 4403
    thief = Person(http, ann.code)
    assert thief.attempt("claim", key=ann.key).status_code == use(thief, link).status_code == 403
    assert use(ann, link_of(phone)["code"]).status_code == 403
    assert (seats_of(phone), len(devices_of(phone))) == ([1], 1)


@pytest.mark.parametrize("way", ["its link", "the thief's link", "a new recovery code"])
def test_whatever_was_paired_through_a_removed_device_goes_with_it(http, way):
    ann = Person(http).open("shroud")
    stolen, tablet, thief = paired(ann), paired(ann), Person(http, ann.code)
    if way == "a new recovery code":
        use(thief, recovery_code_of(stolen)).raise_for_status()
    else:
        paired(*((stolen, thief) if way == "its link" else (thief, stolen)))
    last, guest = paired(thief), Person(http, ann.code)
    guest.act("claim", key=last.act("key")["key"])
    code = recovery_code_of(thief)
    remove(thief, thief).raise_for_status()  # which hides nothing
    (listed,) = (each for each in devices_of(ann) if each["id"] == id_of(stolen))
    assert (listed["goes_with"], listed["knows_code"]) == (["A program"], True)
    remove(ann, stolen).raise_for_status()
    assert [each.get().status_code for each in (ann, tablet, stolen, last)] == [200, 200, 403, 403]
    assert (seats_of(guest), use(Person(http), code).status_code) == ([], 403)


def test_removing_the_device_that_paired_this_one_keeps_this_one_and_its_own(http):
    first = Person(http).open()
    phone, other = paired(first), paired(first)
    tablet = paired(phone)
    remove(phone, first).raise_for_status()
    assert [each.get().status_code for each in (phone, tablet, other)] == [200, 200, 403]


def test_a_removed_browser_starts_afresh_and_can_be_paired_again(http):
    browser = Browser(http).open("shroud")
    phone, old_key = paired(browser), browser.key
    remove(phone, browser).raise_for_status()
    assert "This story is private" in browser.load(f"/t/{browser.code}")
    assert (browser.key != old_key, tables_of(browser)) == (True, set())
    assert tables_of(paired(phone, browser)) == {browser.code}


def test_the_seat_links_that_a_removed_device_made_go_with_it_and_no_others(http):
    ann = Person(http).open("shroud")
    phone, friend, thief, accomplice = paired(ann), *(Person(http, ann.code) for _ in range(3))
    mine, theirs = ann.act("key")["key"], phone.act("key")["key"]
    friend.act("claim", key=mine)
    thief.act("claim", key=theirs)
    accomplice.act("claim", key=thief.act("key")["key"])
    remove(ann, phone).raise_for_status()
    assert [seats_of(each) for each in (ann, friend, thief, accomplice)] == [[0], [0], [], []]
    assert thief.attempt("claim", key=theirs).status_code == 403
    assert thief.attempt("claim", key=mine).is_success


def test_the_links_to_stories_that_a_removed_device_knows_are_replaced(http):
    ann = Person(http).open("shroud")
    phone = paired(ann)
    ann.act("configure", readable=True)
    reader = Person(http, phone.see()["watch_code"])
    phone.open("shroud", options={"witches": 3}, bots=None)
    friend, thief = (Person(http, phone.see()["invitation"]) for _ in range(2))
    friend.act("sit", seat=1, name="Bo")
    assert reader.get().is_success
    remove(ann, phone).raise_for_status()
    assert reader.get().status_code == 404
    assert thief.attempt("sit", seat=2, name="Cy").status_code == 403
    assert Person(http, ann.see()["watch_code"]).get().is_success
    assert Person(http, friend.see()["invitation"]).attempt("sit", seat=2, name="Di").is_success


def test_making_many_seat_links_does_not_hide_where_the_first_came_from():
    origins = (("link", "phone"), ("thief", "link"), ("later", "thief"))
    player = Player(1, "Ann", (0,), ("ann", "link", "thief", "later"), let_in_by=origins)
    assert player.without_keys(["link", "thief"]).keys_owed_to("phone", frozenset()) == {"later"}


def test_an_open_page_learns_of_a_seat_that_pairing_brings(http):
    (ann,) = seated(http, 1)
    with socket_of(phone := Person(http, ann.code)) as socket:
        socket.recv()
        paired(ann, phone)
        assert closing_code(socket) == 1012
    with socket_of(phone) as socket:
        assert json.loads(socket.recv())["sights"][0]["seat"] == 1


def test_nobody_removes_a_strangers_device_or_their_own_last_way_in(http):
    ann = Person(http).open()
    assert remove(Person(http), ann).status_code == 404
    assert "only way in" in remove(ann, ann).text
    code = recovery_code_of(ann)
    assert remove(ann, ann).status_code == 204
    assert use(again := Person(http), code).is_success
    assert tables_of(again) == {ann.code}


def test_a_recovery_code_lasts_until_it_is_replaced_or_a_device_that_saw_it_is_put_out(http):
    ann = Person(http).open()
    old, code = recovery_code_of(ann), recovery_code_of(ann)
    first, second = Person(http), Person(http)
    assert "no recovery code here" in use(first, old).text
    remove(ann, paired(ann)).raise_for_status()
    assert use(first, code).is_success
    assert use(second, code).is_success
    remove(ann, second).raise_for_status()
    assert use(Person(http), code).status_code == 403
    assert ann.request("GET", "/api/devices").json()["recovery_code_made"] is None


@pytest.mark.parametrize(
    "typed",
    [
        "w1tc h7ab 1e01 2345 6789",
        " WITC-H7AB-lEOl-2345-6789.\n",
        "W1TC\u2013H7AB\u2014\u200b1E01\u00a02345\u22126789",
        "\u201c\uff37\uff11TC_H7AB/1E01,2345\t6789\u201d",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.as_meant(typed) == RECOVERY_CODE


def test_guessing_is_limited_by_key_and_by_address_and_a_slip_is_no_guess(http):
    code, wrong = recovery_code_of(Person(http)), "0" * 20
    by_key, by_address = limits.WRONG_CODES_AN_HOUR
    guesser = Person(http)
    assert all("This has 19." in use(guesser, code[:-1]).text for _ in range(by_key + 1))
    assert {use(guesser, wrong, "/preview").status_code for _ in range(by_key)} == {403}
    assert use(guesser, code).status_code == 429
    assert {use(Person(http), wrong).status_code for _ in range(by_address - by_key)} == {403}
    assert use(Person(http), code).status_code == 429


def test_one_device_too_many_removes_the_one_that_has_gone_unused_longest(http):
    ann = Person(http).open()
    others = [paired(ann) for _ in range(limits.MOST_DEVICES)]
    assert len(devices_of(ann)) == limits.MOST_DEVICES
    assert [each.get().status_code for each in others[:2]] == [403, 200]


def test_devices_outlast_a_crash_and_follow_a_restore_and_only_hashes_are_kept(place, run):
    with RunningServer(place) as server, server.client(connection="close") as http:
        ann = Person(http).open()
        phone, lost, code = paired(ann), paired(ann), recovery_code_of(ann)
        lost_id, link = id_of(lost), link_of(ann)["code"]
        remove(ann, lost).raise_for_status()
        server.kill()
        server.start()
        assert (tables_of(phone), lost.get().status_code) == ({ann.code}, 403)
        assert ann.request("DELETE", f"/api/devices/{lost_id}").status_code == 204
        run("backup", backup := place.folder / "backup")
        with socket_of(late := paired(ann)) as socket:
            socket.recv()
            assert run("restore", backup, "--yes").status == 0
            assert closing_code(socket) == 1012
        until(lambda: not tables_of(late))
        assert use(late, code).is_success
        assert tables_of(late) == tables_of(phone) == {ann.code}
        kept = repr(place.contents()) + server.log
        for secret in (ann.key, phone.key, code, codes.as_meant(code), link):
            assert secret not in kept


def test_a_restore_opens_no_way_in_that_has_been_shut_since_the_backup(place, run):
    with RunningServer(place) as server, server.client(connection="close") as http:
        ann, bo, cy = (Person(http).open("shroud") for _ in range(3))
        lost, thief = paired(ann), Person(http, ann.code)
        seen_code, old_code = recovery_code_of(lost), recovery_code_of(cy)
        thief.act("claim", key=lost.act("key")["key"])
        for each in (ann, cy):
            each.act("configure", readable=True)
        readers = [Person(http, each.see()["watch_code"]) for each in (ann, cy)]
        run("backup", backup := place.folder / "backup")

        remove(ann, lost).raise_for_status()
        remove(bos_new := paired(bo), bo).raise_for_status()  # the backup knows only the old one
        new_code, new_reader = recovery_code_of(cy), Person(http, ann.see()["watch_code"])
        cy.act("configure", readable=False)
        server.stop()
        assert run("restore", backup, "--yes").status == 0
        server.start()

        assert [each.get().status_code for each in (lost, bo, *readers)] == [403, 403, 404, 404]
        assert (tables_of(thief), thief.get("/record").status_code) == (set(), 403)
        assert [seats_of(each) for each in (ann, bos_new, cy)] == [[0]] * 3
        assert new_reader.get().is_success
        uses = [use(Person(http), code).status_code for code in (seen_code, old_code, new_code)]
        assert uses == [403, 403, 200]


def test_keys_from_the_first_release_open_their_seats_and_can_be_paired(database):
    cookie, bearer, seat_link = new_key(), new_key(), new_key()
    sample = shutil.copy(HERE / "database-1.db", database)
    with sqlite3.connect(sample) as old:  # the sample's own keys are too short to be sent
        for name, key in (("ann", cookie), ("bo", bearer)):
            old.execute("UPDATE keys SET hash = ? WHERE hash = ?", (hashed(key), hashed(name)))
            hashes = f'{hashed(key)}", "{hashed(seat_link)}' if name == "bo" else hashed(key)
            old.execute("UPDATE tables SET setup = replace(setup, ?, ?)", (hashed(name), hashes))
        (code,) = old.execute("SELECT code FROM tables WHERE id = 2").fetchone()
    old.close()
    with RunningServer(database) as server, server.client(via="a proxy") as http:
        ann, bo, carried = Browser(http, code, cookie), Person(http, code), Person(http, code)
        bo.key = bearer
        carried.act("claim", key=seat_link)
        assert [seats_of(each) for each in (ann, bo, carried)] == [[1], [2], [2]]
        assert len(tables_of(paired(ann))) == 2


def test_the_sample_databases_devices_and_recovery_code_work(database):
    shutil.copy(HERE / "database-2.db", database)
    with RunningServer(database) as server, server.client(via="a proxy") as http:
        assert use(new := Person(http), RECOVERY_CODE).is_success
        assert len(tables_of(new)) == 2
        assert tables_of(Browser(http, key=PHONE_KEY)) == tables_of(new)
