"""The pages that a guest is sent, and the site's own scripts that go with them."""

import html
import json
import posixpath
import re
from urllib.parse import urljoin, urlsplit

import pytest

from tests.support.in_process_device import ROOT
from tests.support.in_process_room import ROOM, finish_with_bots, hosting_device, open_room
from tools.sitebuild.rooms import GUEST_SCRIPTS
from witchtable.web.drawing.rendering import static_folders, static_path

OTHER_WAYS_IN = r"""outerHTML\s*[+]?=(?!=)|\b(outerHTML:|insertAdjacentHTML|createContextualFragment
    |DOMParser|setHTML|parseHTML|srcdoc|document\.write|insertHTML|attachShadow|eval\(|Function\()"""
WAYS_OUT = r"""\blocation\.(reload|assign|replace)\b|\blocation(\.\w+)?\s*=(?!=)|\bwindow\.open\b
    |\b(sendBeacon|XMLHttpRequest|EventSource|Worker\(|BroadcastChannel|cookie\b(?!\s\w))"""
OUTER_PAGE = r"\b(?:top|parent|opener|frameElement)\.\w+"
ASKED_BY_SCRIPTS = r"(?:request\(\"(?:GET|POST)\", |fetch\(|url = )`\$\{([\w.]+)\}(/[\w/-]+)"
NOT_FOR_GUESTS = {
    "/api/tables": "only by controls that are hidden from guests",
    "/api/tables/": "a story's paragraphs, and deleted tables, which only the home page lists",
    "/api/tables/CODE/play-on": "its button is hidden from guests",
    "/api/profile": "profile.js sends a guest's nowhere",
    "/api/": "saving.js, for the links that the pages hold",
}


def source_of(name):
    folder, _, rest = name.partition("/")
    folders = static_folders()
    file = folders[f"/{folder}"] / rest if f"/{folder}" in folders else folders[""] / name
    return re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*", "", file.read_text("utf-8"), flags=re.DOTALL)


@pytest.fixture(scope="module")
def scripts():
    """The code of all that a host can have a guest run."""
    names = list(GUEST_SCRIPTS)
    for name in names:
        for imported in re.findall(r'(?:from|import)[ (]"(\.[^"]+)"', source_of(name)):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))
            names += [path] if path not in names else []
    assert {"regions.js", "covens/closer.js", "covens/review/frames.js"} < set(names)
    return {name: source_of(name) for name in names}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """A guest at a game that is over, and every kind of page that they were shown."""
    with hosting_device(tmp_path_factory.mktemp("room") / "saves.db") as device:
        host, guest, removed = open_room(device, names=("Ann", "Bo", "Cy"))
        host.act("remove", name="Cy")
        table, watching = f"/t/{host.code}", f"/t/{host.see()['watch_code']}"
        pages = [(table, client.get(table).text) for client in (removed.http, device.guest(ROOM))]
        for step in (lambda: host.act("start"), lambda: finish_with_bots([host, guest]), list):
            pages += [(path, guest.http.get(path).text) for path in (table, watching)]
            step()
        others = (f"{table}/review", "/rules/covens", "/rulings", "/t/nothing")
        yield guest, pages + [(path, guest.http.get(path).text) for path in others]


def found(pattern, scripts):
    matches = ((name, re.finditer(pattern, code, re.VERBOSE)) for name, code in scripts.items())
    return {(name, each[0]) for name, all_of_one in matches for each in all_of_one}


def test_html_goes_into_a_guests_page_only_through_the_setter_that_cleans_it(scripts):
    assert found(OTHER_WAYS_IN, scripts) == set()
    assert ("regions.js", "innerHTML") in found("innerHTML", scripts)


def test_no_script_takes_a_guests_frame_anywhere_or_reaches_past_it(scripts):
    assert found(WAYS_OUT, scripts) == set()
    assert found(OUTER_PAGE, scripts) == {("saving.js", "top.document")}  # for a download


def test_a_guest_may_run_just_the_scripts_that_their_pages_load(room):
    loaded = re.findall(rf'<script[^>]* src="{static_path()}/([^"]+)"', str(room[1]))
    # The outer page sets the theme, and shows a page only once its scripts have run.
    assert set(loaded) - {"theme.js", "early-tap.js"} == set(GUEST_SCRIPTS)


def test_every_link_that_a_guest_is_shown_is_open(room):
    guest, pages = room
    links = {
        urlsplit(urljoin(ROOT + path, html.unescape(link[1])))._replace(fragment="").geturl()
        for path, page in pages
        for link in re.finditer(r'<a [^>]*href="([^"]*)"[^>]*>', page)
        if "data-opens-table" not in link[0]
    }
    links -= {f"{ROOT}/", f"{ROOT}/t/nothing"}  # the home page is the guest's own
    assert len(links) >= 8
    assert {link for link in links if not guest.http.get(link).is_success} == set()


def test_every_address_that_those_scripts_ask_for_is_open(room, scripts):
    guest, code = room[0], "\n".join(scripts.values())
    table = "/api/tables/CODE"
    asked = {
        ("" if start == "base" else table) + rest
        for start, rest in re.findall(ASKED_BY_SCRIPTS, code)
    }
    asked -= {*NOT_FOR_GUESTS, f"{table}/review/"}
    asked |= {f"{table}/review/{part}" for part in re.findall(r'fetchOnce\("(\w+)', code)}
    asked |= {f"{table}/{part}" for part in re.findall(r'(?:forMySeat\("|ask\(`)(\w+)', code)}
    assert {"hint", "odds", "inspection", "frames", "qr"} < {it.split("/")[-1] for it in asked}
    for path in asked:
        response = guest.http.get(path.replace("CODE", guest.code), params={"seat": 1})
        assert response.status_code != 404, path


def test_a_guest_is_offered_nothing_that_only_the_host_can_do(room):
    assert not re.search(r"data-(delete|erase|bring-back|open-room|network)", json.dumps(room[1]))
    assert all(" data-guest>" in page for _, page in room[1])
