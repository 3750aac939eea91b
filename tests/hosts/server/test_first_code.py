"""The recovery code that a story's page asks for."""

from tests.support.devices import (
    Browser,
    owner_of,
    paired,
    recovery_code_of,
    remove,
    tables_of,
    use,
)
from tests.support.server import Person, RunningServer


def first_code_of(person):
    return person.request("POST", "/api/devices/first-code").raise_for_status().json()["code"]


def test_it_is_the_same_until_it_is_replaced_and_only_its_own_browser_is_shown_it(http):
    ann = Browser(http).open("shroud")
    code = first_code_of(ann)
    assert first_code_of(ann) == code != first_code_of(Browser(http))
    use(phone := Browser(http), code).raise_for_status()
    assert (tables_of(phone), first_code_of(phone)) == ({ann.code}, None)
    latest = recovery_code_of(phone)
    assert first_code_of(ann) is None
    assert [use(Browser(http), each).status_code for each in (code, latest)] == [403, 200]


def test_one_that_a_removed_device_has_seen_is_never_given_again(http):
    ann = Browser(http).open("shroud")
    use(lost := Browser(http), seen := first_code_of(ann)).raise_for_status()
    remove(ann, lost).raise_for_status()
    assert first_code_of(ann) not in (seen, None)
    assert use(Browser(http), seen).status_code == 403


def test_it_outlasts_a_restart_and_the_owner_and_programs_need_none(place):
    with RunningServer(place) as server, server.client(connection="close") as http:
        code = first_code_of(ann := Browser(http))
        server.kill()
        server.start()
        assert first_code_of(ann) == code
        owner = owner_of(server, http)
        assert first_code_of(owner) is first_code_of(paired(owner, Browser(http))) is None
        assert first_code_of(Person(http)) is None
