"""Turn alerts, sent to a push service on loopback."""

import json
import random
import time

import pytest

from tests.support import hasty
from tests.support.devices import Browser, paired, remove, socket_of
from tests.support.push import HANG, Mailbox
from tests.support.server import Person, until


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    with push.server_for(tmp_path_factory.mktemp("alerts") / "saves.db") as running:
        yield running
    assert "Traceback" not in running.log, running.log


def gathered(http):
    """Ann and Bo, who are both asked for a move as soon as the game starts."""
    ann = Person(http).open(seat=1, options={"towns": 3})
    bo = Person(http, ann.code)
    bo.act("sit", seat=2, name="Bo")
    return ann, bo


def let_any_alert_come():
    time.sleep(hasty.AWAY_SECONDS * 2.5)


def talk(person):
    person.move({"do": "say", "seat": 1, "text": "Anyone there?"})


def endpoint_of(person):
    return person.request("GET", "/api/alerts").json()["endpoint"]


def test_each_wait_brings_one_alert_with_nothing_secret_in_it(http, push):
    ann, bo = gathered(http)
    box, rng = push.subscribe(bo), random.Random(1)
    let_any_alert_come()
    assert box.tries == []
    ann.act("start")
    (alert,) = until(lambda: box.messages)
    assert alert == {"title": "Your move", "body": "Curses & Covens", "tag": alert["tag"]}
    for secret in (ann.code, ann.see()["watch_code"], bo.key):
        assert secret not in json.dumps(alert) + box.tries[0]
    talk(ann)
    bo.see()
    let_any_alert_come()
    assert len(box.messages) == 1
    bo.answer(rng)
    until(lambda: ann.answer(rng) or len(box.messages) == 2)
    assert bo.asked()


def test_an_alert_leads_only_its_player_to_the_table(http, push):
    ann, bo = gathered(http)
    box, phone = push.subscribe(bo), paired(bo, Browser(http))
    ann.act("start")
    path = f"/alerts/{until(lambda: box.messages)[0]['tag']}"
    assert phone.request("GET", path).headers["location"] == f"/t/{bo.code}"
    assert Browser(http).request("GET", path).headers["location"] == "/"


def test_none_comes_while_the_player_is_looking_on_any_device(http, push):
    ann, bo = gathered(http)
    box, laptop = push.subscribe(bo), paired(bo)
    with socket_of(laptop) as page:
        page.recv()
        ann.act("start")
        let_any_alert_come()
        page.send("away")
        page.send("back")
        let_any_alert_come()
        assert box.tries == []
        page.send("away")
        until(lambda: box.messages)


def test_someone_who_leaves_others_waiting_is_told_and_a_lone_player_is_not(http, push):
    ann, bo = gathered(http)
    alone, writer = Person(http).open(seat=1), Person(http)
    boxes = [push.subscribe(each) for each in (bo, alone, writer)]
    writer.open("shroud", start=True)
    with socket_of(bo) as page, socket_of(alone) as other:
        page.recv(), other.recv()
        ann.act("start")
        alone.act("start")
        let_any_alert_come()
    until(lambda: boxes[0].messages)
    let_any_alert_come()
    assert [len(box.tries) for box in boxes] == [1, 0, 0]


def test_every_paired_device_that_asked_is_told_and_no_other(http, push):
    ann, bo = gathered(http)
    phone, tablet, lost, quiet = (paired(bo) for _ in range(4))
    boxes = [push.subscribe(each) for each in (phone, tablet, lost, quiet, Person(http))]
    remove(bo, lost).raise_for_status()
    quiet.request("DELETE", "/api/alerts").raise_for_status()
    ann.act("start")
    until(lambda: boxes[0].messages and boxes[1].messages)
    let_any_alert_come()
    assert [len(box.tries) for box in boxes] == [1, 1, 0, 0, 0]


def test_a_push_service_cannot_tell_who_shares_a_table(http, push):
    ann, bo = gathered(http)
    anns, bos = push.subscribe(ann), push.subscribe(bo, 503)
    ann.act("start")
    until(lambda: anns.messages and bos.messages)
    assert bos.topics[0] == bos.topics[1] != anns.topics[0]
    assert anns.messages[0]["tag"] not in anns.tries[0]


def test_whoever_runs_out_of_time_is_told_once_that_a_bot_has_their_seat(http, push):
    ann = Person(http).open(seat=1, options={"towns": 3}, timer=1)
    box = push.subscribe(ann)
    ann.act("start")
    lost = until(lambda: [each for each in box.messages if each["title"] != "Your move"])
    until(lambda: ann.see()["over"])
    let_any_alert_come()
    assert box.messages[-1:] == lost
    assert [each["title"] for each in box.messages].count("A bot took your seat") == 1
    assert lost[0]["body"] == "Curses & Covens: your time ran out."


def test_so_is_someone_whom_another_replaces_but_not_someone_who_asked_for_a_bot(http, push):
    ann, bo = gathered(http)
    anns, bos = push.subscribe(ann), push.subscribe(bo)
    ann.act("start")
    until(lambda: anns.messages and bos.messages)
    until(lambda: ann.attempt("bot", seat=2).is_success)  # once he counts as gone
    ann.act("bot", seat=1)
    until(lambda: len(bos.messages) == 2)
    assert bos.messages[1]["body"] == "Curses & Covens: another player seated it for you."
    let_any_alert_come()
    assert (len(anns.messages), len(bos.messages)) == (1, 2)


def test_so_is_someone_whose_seat_is_freed_and_then_given_to_a_bot(http, push):
    ann, bo = gathered(http)
    bos = push.subscribe(bo)
    ann.act("start")
    until(lambda: bos.messages)
    until(lambda: ann.attempt("free", seat=2).is_success)  # once he counts as gone
    ann.act("bot", seat=2)
    until(lambda: len(bos.messages) == 2)
    let_any_alert_come()
    assert [each["title"] for each in bos.messages] == ["Your move", "A bot took your seat"]


def test_someone_who_was_removed_hears_nothing_of_the_table(http, push):
    ann, bo = gathered(http)
    anns, bos = push.subscribe(ann), push.subscribe(bo)
    ann.act("remove", name="Bo")
    ann.act("start")
    path = f"/alerts/{until(lambda: anns.messages)[0]['tag']}"
    let_any_alert_come()
    assert bos.tries == []
    assert paired(bo, Browser(http)).request("GET", path).headers["location"] == "/"


def test_a_service_that_refuses_fails_or_redirects(http, push, server):
    ann, bo = gathered(http)
    answers = [(410,), (403,), (307,), (503, 429), (500, 500, 500)]
    devices = [paired(bo) for _ in answers]
    boxes = [push.subscribe(each, *given) for each, given in zip(devices, answers, strict=True)]
    ann.act("start")
    until(lambda: not any(box.answers for box in boxes))
    let_any_alert_come()
    assert [len(box.tries) for box in boxes] == [1, 1, 1, 3, 3]
    assert [len(box.messages) for box in boxes] == [0, 0, 0, 1, 0]
    assert [bool(endpoint_of(each)) for each in devices] == [False, True, True, True, True]
    assert "answered an alert with 403" in server.log
    assert not any(box.path in server.log for box in boxes)


def test_a_service_that_hangs_holds_up_no_move_and_no_other_alert(http, push, server):
    ann, bo = gathered(http)
    stuck, other = push.subscribe(bo, HANG), push.subscribe(paired(bo))
    ann.act("start")
    until(lambda: stuck.tries and other.messages)
    ann.answer(random.Random(1))
    assert "did not answer" not in server.log
    until(lambda: "did not answer" in server.log)
    let_any_alert_come()
    assert (len(stuck.tries), bool(endpoint_of(bo))) == (1, True)


def test_a_subscription_that_cannot_work_is_refused(http, push):
    """Whoever sends these has no table, so nothing would be sent even if one were taken."""
    ann, sound = Person(http), Mailbox(push.origin).subscription
    unnamed = sound | {"endpoint": sound["endpoint"].replace("http:", "https:")}
    assert "--push-hosts" in ann.request("POST", "/api/alerts", json=unnamed).text
    for fault in ({"auth": "AAAA"}, {"auth": "A"}, {"p256dh": "B" * 87}, {"p256dh": "é"}):
        broken = sound | {"keys": sound["keys"] | fault}
        assert ann.request("POST", "/api/alerts", json=broken).status_code == 400
    assert endpoint_of(ann) is None


def test_the_keys_and_what_was_sent_outlast_a_restart_and_a_restore(place, push, run):
    with push.server_for(place) as server, server.client(connection="close") as http:
        ann, bo = gathered(http)
        bos, anns = push.subscribe(bo), push.subscribe(ann)
        with socket_of(ann) as page:
            page.recv()
            ann.act("start")
            until(lambda: bos.messages)
            server.kill()
        server.start()
        until(lambda: anns.messages)
        run("backup", backup := place.folder / "backup")
        bo.request("DELETE", "/api/alerts")
        run("restore", backup, "--yes")
        until(lambda: endpoint_of(bo))
        talk(ann)
        let_any_alert_come()
        assert (len(bos.tries), len(anns.tries)) == (1, 1)
        assert bo.request("GET", "/api/alerts").json()["key"] == bos.server_key


def test_the_pages_are_installable_and_the_worker_has_a_lasting_address(http):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in http.get("/").text
    manifest, worker = http.get("/manifest.webmanifest").json(), http.get("/notifier.js")
    assert manifest["display"] == "standalone"
    assert {http.get(icon["src"][1:]).headers["content-type"] for icon in manifest["icons"]} == {
        "image/png"
    }
    assert worker.headers["content-type"].startswith("text/javascript")
    assert worker.headers["cache-control"] == "no-store"
