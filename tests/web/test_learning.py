import re

import pytest

from tests.support.server import Person, until
from witchtable.core.catalogue import GAMES
from witchtable.web.drawing.rulebook import rulebook


def coached(person):
    return until(lambda: (said := person.see()["lesson"])["stage"] != "watching" and said)


def test_a_lesson_outlasts_a_killed_server(own_server, own_http):
    ann = Person(own_http).open(lesson="town")
    while (said := coached(ann))["stage"] == "asking":
        ann.move(said["move"])
        if said["step"] == 2:
            own_server.kill()
            own_server.start()
    assert said["stage"] == "finished"
    assert ann.see()["sights"][0]["view"]["winner"] == "towns"


def test_only_the_learner_is_coached(http):
    ann = Person(http).open(lesson="hunter")
    assert ann.see()["lesson"]["step"] == 1
    assert Person(http, ann.code).see()["lesson"] is None
    assert ann.request("GET", "/api/tables").json()[0]["status"].startswith("Lesson")


def test_an_unknown_lesson_is_refused(http):
    response = Person(http).request("POST", "/api/tables", json={"game": "covens", "lesson": "x"})
    assert response.status_code == 400
    assert "lesson" in response.json()["error"]


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_page_has_every_chapter_and_its_links_and_pictures_exist(http, game):
    page, rulings = http.get(f"/rules/{game}").text, http.get("/rulings").text
    assert all(chapter.html in page for chapter in rulebook(game, ""))
    assert ".md" not in page
    cited = set(re.findall(r'href="/rulings#([\w-]+)"', page))
    assert len(cited) > 10
    assert [name for name in cited if f'id="{name}"' not in rulings] == []
    pictures = set(re.findall(r'<img[^>]* src="([^"]+)"', page))
    assert len(pictures) > 20
    assert [each for each in pictures if http.get(each).status_code != 200] == []
    assert f'href="/rules/{game}"' in http.get("/").text


def test_the_curses_are_marked_as_ours(http):
    assert http.get("/rules/covens").text.count("House curse") == 3


def test_there_are_no_rules_for_an_unknown_game(http):
    assert http.get("/rules/chess").status_code == 404
