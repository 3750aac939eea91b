import html

import httpx

from tests.support.server import RunningServer
from witchtable.games.covens.advice.wording.puzzles import fault_text, step_text
from witchtable.games.covens.puzzles.collection import collection


def test_every_puzzle_has_a_page_with_all_of_its_words(http):
    for puzzle in collection().puzzles:
        page = html.unescape(http.get(f"/puzzles/{puzzle.number}").raise_for_status().text)
        assert all(step_text(step, puzzle.seat) in page for step in puzzle.steps)
        faults = filter(None, puzzle.answers.values())
        assert all(fault_text(fault, puzzle.seat) in page for fault in faults)
        assert page.count("data-right") == len(puzzle.right)
        assert "may-be" not in page  # a live table's deductions


def test_the_home_page_leads_to_the_puzzles_and_other_numbers_are_not_found(http):
    assert 'href="/puzzles"' in http.get("/").text
    for number in (0, -1, len(collection().puzzles) + 1, 10**30, "today"):
        assert http.get(f"/puzzles/{number}").status_code == 404


def test_a_server_without_the_card_game_has_no_puzzles(database):
    with RunningServer(database, "--games", "shroud") as server:
        assert "/puzzles" not in httpx.get(server.url).text
        for path in ("/puzzles", "/puzzles/1"):
            assert httpx.get(server.url + path).status_code == 404
