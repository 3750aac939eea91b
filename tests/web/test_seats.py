import random

import pytest

from tests.support.server import Person, finish, seated, until


def seat_info(person, seat):
    return person.see()["seats"][seat]


def test_my_tables_come_with_those_awaiting_me_first(http):
    ann = Person(http)
    awaiting = ann.open(seat=1, start=True).code
    gathering = ann.open(seat=1).code
    listed = ann.request("GET", "/api/tables").json()
    assert [(each["code"], each["your_move"]) for each in listed] == [
        (awaiting, True),
        (gathering, False),
    ]
    assert Person(http).request("GET", "/api/tables").json() == []


@pytest.mark.parametrize("name", ["ann", " ANN ", "A\u200bnn", "An\u200dn", "\uff21nn"])
def test_a_name_that_reads_like_one_at_the_table_is_refused(http, name):
    bo = Person(http, Person(http).open().code)
    assert "already goes by that name" in bo.attempt("sit", seat=1, name=name).text


@pytest.mark.parametrize(("name", "words"), [("\u200b ", "give a name"), ("a" * 31, "at most 30")])
def test_a_name_must_be_visible_and_short(http, name, words):
    assert words in Person(http, Person(http).open().code).attempt("sit", seat=1, name=name).text


def test_a_taken_seat_cannot_be_taken_again(http):
    bo = Person(http, Person(http).open(seat=1).code)
    assert "Town 1 is taken" in bo.attempt("sit", seat=1, name="Bo").text
    assert bo.attempt("start").status_code == 403


def test_a_spectator_learns_no_way_in_and_can_do_nothing(http):
    ann = Person(http).open(seat=1)
    code, ann.code = ann.code, ann.see()["watch_code"]
    assert code not in ann.get().text + http.get(f"/t/{ann.code}").text
    assert ann.see()["sights"][0]["seat"] == "spectator"  # even with a player's key
    assert "only watch" in ann.attempt("sit", seat=2, name="Bo").text
    assert ann.request("DELETE", f"/api/tables/{ann.code}").status_code == 403


def test_a_seat_can_be_carried_to_another_device(http):
    (ann,) = seated(http, 1)
    phone = Person(http, ann.code)
    assert "no longer opens a seat" in phone.attempt("claim", key=phone.key).text
    phone.act("claim", key=ann.act("key")["key"])
    assert phone.asked()["seat"] == ann.asked()["seat"] == 1


def test_a_present_player_keeps_their_seat(http):
    ann, _ = seated(http, 1, 2)
    assert "only they can give that seat up" in ann.attempt("free", seat=2).text
    assert "only for someone who is away" in ann.attempt("bot", seat=2).text


def test_a_seat_given_to_someone_else_is_announced_and_the_old_keys_stop_working(
    own_server, own_http
):
    ann, bo = seated(own_http, 1, 2)
    spare = bo.act("key")["key"]
    own_server.stop()  # afterwards nobody has been seen
    own_server.start()
    ann.act("free", seat=2)
    cy = Person(own_http, ann.code)
    cy.act("sit", seat=2, name="Cy")
    notices = [line for line in ann.story() if "Town 2" in line][-2:]
    assert notices == [
        "Bo no longer has Town 2, which is free. Their old link no longer works.",
        "Cy takes Town 2.",
    ]
    assert bo.see()["sights"][0]["seat"] == "spectator"
    assert bo.attempt("claim", key=spare).status_code == 403
    assert bo.request("GET", "/api/tables").json() == []


def test_the_others_can_finish_without_the_one_who_opened_the_table(own_server, own_http):
    _, bo = seated(own_http, 0, 1)
    own_server.stop()
    own_server.start()
    bo.act("bot", seat=0)
    finish([bo], random.Random(1))


def test_a_bot_plays_on_for_whoever_runs_out_of_time(http):
    (ann,) = seated(http, 1, timer=1)
    until(lambda: ann.see()["over"])
    assert "A steady bot plays for you." in ann.story()


def test_a_seat_can_be_handed_to_a_bot_and_taken_back(http):
    ann, _ = seated(http, 1, 2)  # the bot waits for the other person's nomination
    ann.act("bot", seat=1)
    assert ann.asked() is None
    assert "Take your seat back" in ann.attempt_move({"do": "nominate", "seat": 1, "first": 1}).text
    ann.act("back")
    assert ann.story()[-2:] == ["A steady bot plays for you.", "You are back."]
    assert ann.asked()["prompt"]["kind"] == "census"


def test_a_rematch_passes_the_hunters_role_on(http):
    people = seated(http, 0, 1, 2)
    assert "has to wait" in people[0].attempt("rematch").text
    hunters = []
    for _ in range(2):
        finish(people, random.Random(3))
        codes = {person.act("rematch")["code"] for person in people}
        (code,) = codes
        for person in people:
            person.code = code
        people[0].act("start")
        hunters.append(seat_info(people[0], 0)["name"])
    assert hunters == ["Bo", "Cy"]


def test_only_a_tables_sole_player_can_delete_it(http):
    ann, bo = seated(http, 1, 2)
    assert "Other people sit" in ann.request("DELETE", f"/api/tables/{ann.code}").text
    bo.act("free", seat=2)
    assert ann.request("DELETE", f"/api/tables/{ann.code}").status_code == 204
    assert ann.get().status_code == 404


def test_nobody_changes_sides_to_look_at_the_cards(http):
    hunter, town = seated(http, 0, 1)
    assert "Only someone on that side" in hunter.attempt("free", seat=2).text
    town.act("free", seat=2)
    hunter.act("free", seat=0)
    assert "not a town and the Hunter" in hunter.attempt("sit", seat=2, name="Ann").text


def test_before_the_start_a_player_can_move_to_the_other_side(http):
    ann = Person(http).open(seat=1)
    assert "last person here" in ann.attempt("free", seat=1).text
    ann.act("sit", seat=0)
    assert [seat["seat"] for seat in ann.see()["seats"] if seat["yours"]] == [0]


def test_an_absent_player_keeps_a_seat_that_nobody_is_waiting_for(own_server, own_http):
    ann, bo = seated(own_http, 1, 2)
    bo.move({"do": "nominate", "seat": 2, "first": 2})
    own_server.stop()
    own_server.start()
    assert "only while the table is waiting" in ann.attempt("free", seat=2).text


def test_a_timer_can_be_started_on_someone_who_has_wandered_off(http):
    ann, _ = seated(http, 1, 2)
    assert "30 seconds" in ann.attempt("configure", timer=1).text
    ann.act("configure", timer=60)
    assert seat_info(ann, 2)["deadline"]
    ann.act("configure", timer=0)
    assert seat_info(ann, 2)["deadline"] is None


def test_spectators_can_follow_a_rematch_and_a_deleted_one_is_opened_anew(http):
    (ann,) = seated(http, 1)
    finish([ann], random.Random(1))
    first = ann.act("rematch")["code"]
    onward = Person(http, ann.see()["watch_code"]).see()["rematch"]
    assert onward != first
    assert Person(http, onward).see()["seats"][0]["name"] == "Ann"
    ann.request("DELETE", f"/api/tables/{first}")
    assert Person(http, ann.act("rematch")["code"]).get().is_success


def test_a_latecomer_follows_the_first_invitation_to_a_seat_until_the_links_are_replaced(http):
    ann, bo = seated(http, 1, 2)
    finish([ann, bo], random.Random(1))
    late, later = Person(http, ann.code), Person(http, ann.code)
    ann.code = ann.act("rematch")["code"]
    late.code = later.code = late.see()["rematch"]
    late.act("sit", name="Cy")
    assert "Cy" in [seat["name"] for seat in ann.see()["seats"]]
    ann.act("change_watch_link")
    assert later.get().status_code == 403


def test_the_operator_can_let_a_lone_player_back_in(own_http, run):
    (ann,) = seated(own_http, 1)
    link, key = run("seat-link", 1).out.strip().split("#key=")
    again = Person(own_http, link.rsplit("/", 1)[1])
    again.see()
    again.act("claim", key=key)
    assert again.asked()["seat"] == ann.asked()["seat"] == 1
