"""A phone's window changes size as its address bar comes and goes, which scrolling causes."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import resize
from tests.support.server import until
from tests.support.story_page import composer, open_tray, status

WITHOUT_ADDRESS_BAR = {"width": 360, "height": 640}
WITH_ADDRESS_BAR = {"width": 360, "height": 584}
WITH_KEYBOARD = {"width": 360, "height": 320}


@pytest.fixture
def page(opened):
    page = opened(phone=True)
    resize(page, WITHOUT_ADDRESS_BAR)
    composer(page).tap()
    page.keyboard.type("She wonders what came before.")
    expect(status(page)).to_have_text("Saved")
    return page


def turn_wheel(page):
    page.mouse.move(180, 150)
    page.mouse.wheel(0, -5000)


def drag_finger(page):
    touches = page.context.new_cdp_session(page)
    for kind, heights in ("touchStart", [100]), ("touchMove", range(120, 600, 20)):
        for y in heights:
            touch = {"type": kind, "touchPoints": [{"x": 180, "y": y}]}
            touches.send("Input.dispatchTouchEvent", touch)
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touches.detach()


def go_to_the_top(page, gesture):
    assert page.evaluate("scrollY") > 0
    until(lambda: gesture(page) or page.evaluate("scrollY") == 0)


@pytest.mark.parametrize("gesture", [turn_wheel, drag_finger])
@pytest.mark.parametrize("tray", [None, "more"])
def test_someone_who_scrolls_back_to_reread_is_left_there(page, gesture, tray):
    if tray:
        open_tray(page, tray)
    go_to_the_top(page, gesture)
    for size in (WITH_ADDRESS_BAR, WITHOUT_ADDRESS_BAR):
        resize(page, size)
        assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("how", ["tap", "key"])
def test_once_they_write_again_a_keyboard_does_not_hide_their_line(page, how):
    go_to_the_top(page, turn_wheel)
    if how == "tap":
        composer(page).tap()
    else:
        page.keyboard.type(" Ah.")
    resize(page, WITH_KEYBOARD)
    line, bar = composer(page).bounding_box(), page.locator("#bar").bounding_box()
    assert 0 < line["y"] + line["height"] <= bar["y"]
