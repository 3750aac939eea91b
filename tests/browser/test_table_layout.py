"""The card table can be read: no small type, nothing cut off or overlapping, and every back."""

import random

import pytest

from tests.support.hard_tables import LONG_NAMES, POSITIONS, hard_table
from tests.support.layout import hidden_pixels, layout_faults
from tests.support.pages import ASKED, PICKS, live, play_on, resize, spills_sideways
from tests.support.random_play import random_covens
from tests.support.server import Person
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.knowledge.memory import Reader
from witchtable.games.covens.web.board import Board
from witchtable.tables.snapshot import SeatInfo
from witchtable.web.drawing.rendering import templates
from witchtable.web.site import Site

PHONE = {"width": 360, "height": 640}
SCREENS = [PHONE, *({"width": w, "height": h} for w, h in ((740, 360), (1366, 768), (1920, 1080)))]
MAY_SCROLL = {"16 cards at a Census"}

pytestmark = pytest.mark.server_only


def check_backs(page, view):
    widths = set()
    for town in view.towns:
        backs = page.locator(f"#board .town-{town.seat} .backs .card")
        assert backs.count() == (0 if view.phase in ("census", "over") else town.size)
        widths.update(backs.evaluate_all("(all) => all.map((card) => card.offsetWidth)"))
    assert len(widths) <= 1


def test_hard_positions_fit_a_small_phone_and_can_be_read_on_any_screen(visit):
    page = visit(phone=True)
    for name in POSITIONS:
        game, seat = hard_table(name)
        resize(page, PHONE)
        play_on(page, game, seat).wait_for_selector(ASKED)
        assert layout_faults(page) == [], name
        assert hidden_pixels(page) == 0 or name in MAY_SCROLL, name
        check_backs(page, game.view(seat))
        if page.locator(PICKS).count():
            page.locator(PICKS).first.click()
        for screen in SCREENS:
            resize(page, screen)
            assert (layout_faults(page), spills_sideways(page)) == ([], False), (name, screen)


def test_long_names_wrap_on_a_phone_and_on_a_television(visit, http):
    page = play_on(visit(phone=True), *hard_table("a town's move"))
    code = page.url.rpartition("/")[2]
    for seat, name in zip((1, 3, 4, 5), LONG_NAMES[1:], strict=False):
        page.evaluate(
            """async (seat) => {
                const { act } = await import(`${document.documentElement.dataset.static}/api.js`);
                await act({ do: "free", seat });
            }""",
            seat,
        )
        Person(http, code).act("sit", seat=seat, name=name)
    page.locator(".town-5", has_text=LONG_NAMES[4]).wait_for()
    television = live(visit(page.locator("#tv-view").get_attribute("href")))
    for each, screen in ((page, PHONE), (television, SCREENS[-1])):
        resize(each, screen)
        assert (layout_faults(each), spills_sideways(each)) == ([], False)


def random_boards(seed):
    """Positions from all through a random game, for one of its seats or a spectator."""
    rng, names = random.Random(seed), random.Random(seed).sample(LONG_NAMES + ["Sib"] * 3, 6)
    viewer = rng.choice([0, 1, 2, SPECTATOR])
    for game in random_covens(seed):
        if game.waiting == ("chance",) or not (game.over or rng.random() < 0.15):
            continue
        view = game.view(viewer)
        reader = Reader(view.options.rituals)
        reader.read(game.history(viewer))
        seats = [
            SeatInfo(seat, "", names[seat], None, seat == viewer, True, False, False, None)
            for seat in game.seats
        ]
        yield Board(view, seats, None if game.over else reader.memory(), may_inspect=True)


def test_the_boards_of_random_games_can_be_read(visit):
    page = play_on(visit(phone=True), *hard_table("five towns, a hunt"))
    draw = templates(Site()).get_template("covens/board.html").module.board
    boards = [board for seed in range(10) for board in random_boards(seed)]
    assert len(boards) > 100
    for screen, some in ((PHONE, boards), (SCREENS[2], boards[::4])):
        resize(page, screen)
        for board in some:
            html = str(draw(board.places()))
            page.locator("#board").evaluate("(board, html) => { board.innerHTML = html; }", html)
            assert layout_faults(page, "#board") == [], board.view
            check_backs(page, board.view)
