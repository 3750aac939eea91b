"""The bar at the foot of a story: its trays, its keys, the roll, and real dice."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    compose,
    live,
    resize,
    serious_findings,
    show_tab,
    small_phone,
    spills_sideways,
)
from tests.support.shroud import at_rest, in_scene, unmade
from tests.support.story_page import (
    ask,
    composer,
    enter,
    from_more,
    moves,
    open_story,
    open_tray,
    roll,
)

LONG = "to be forgiven by a sister who drowned"
IN_SIGHT = """(all) => all.every((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def switch_on_real_dice(page):
    show_tab(page, "Manage")
    page.locator("#real-dice").click()
    expect(page.locator("#real-dice")).to_have_attribute("aria-pressed", "true")


def test_the_bar_is_one_row_at_the_foot_and_a_roll_with_no_scene_leads_to_one(visit):
    page = open_story(small_phone(visit), at_rest().game)
    box = page.locator("#bar").bounding_box()
    assert (box["height"], box["y"] + box["height"]) == pytest.approx((45, 640), abs=1)
    page.locator("#open-roll").tap()
    expect(page.locator("#throw")).to_be_hidden()
    button(page, "Draw the three cards").tap()
    expect(page.locator("#journal")).to_contain_text("Scene 1")
    expect(page.locator("#tray-roll")).to_be_hidden()


def test_names_and_scrolling_stay_clear_of_the_bar_whatever_its_height(visit):
    page = open_story(small_phone(visit), in_scene().game)
    page.locator("#bar").evaluate("(bar) => (bar.style.height = '75px')")
    composer(page).press_sequentially("[[")
    expect(page.locator("html")).to_have_css("scroll-padding-bottom", "87.8px")
    expect(page.locator(".names")).to_have_css("bottom", "75px")
    page.locator("#bar").evaluate("(bar) => (bar.style.height = '')")
    expect(page.locator(".names")).to_have_css("bottom", "45px")
    page.locator("#open-more").focus()
    expect(page.locator("html")).to_have_css("scroll-padding-bottom", "16px")


def test_the_fullest_roll_fits_a_small_phone_with_the_prose_in_view(visit):
    nell = unmade()
    nell.create("Wilhelmina Featherstonehaugh", poison=LONG, need=LONG, skill=LONG, specialty=LONG)
    nell.throw(6)
    nell.draw("CJ")
    nell.assign((5, 4, 3, 2), "SA")
    nell.scene("C6", "C7", "C8")
    nell.do("write", text="The tide had not come in for nine days.")
    page = open_story(small_phone(visit), nell.game)
    page.locator("#open-roll").tap()
    expect(page.locator("#want")).not_to_be_focused()  # or the keyboard would cover the chips
    chips_top = page.locator(".trait-chips").bounding_box()["y"]
    for chip in ("Poison +1", "Need +1", "Skill +1", "Specialty: more Fuel"):
        page.get_by_label(chip).tap()
    expect(page.get_by_label("Poison +1")).not_to_be_checked()
    for name in ["Spend more Fuel"] * 6 + ["Wager more"] * 5:
        button(page, name).tap()
    expect(button(page, "Spend more Fuel")).to_be_disabled()
    expect(page.locator("#roll-note :visible").first).to_contain_text("to 0, and is triggered")
    expect(page.locator("#roll-odds")).to_have_text("Win 58% Barely 33% Fail 8%")
    assert page.locator(".trait-chips").bounding_box()["y"] == pytest.approx(chips_top, abs=1)
    assert page.locator(".prose").evaluate_all(IN_SIGHT)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    for height in (640, 320):
        resize(page, {"width": 360, "height": height})
        assert page.locator("#roll :is(input, button)").evaluate_all(IN_SIGHT)
    page.locator("#roll-odds").tap()
    expect(page.get_by_text("Barely on 7 to 9: 12 of the 36")).to_be_in_viewport()

    page.get_by_label("Specialty: more Fuel").uncheck()
    expect(page.locator("#roll-fuel")).to_have_value("1")
    button(page, "Wager less").tap()
    button(page, "Roll +1").tap()
    expect(button(page, "Undo the roll")).to_be_visible()
    (made,) = moves(page, "roll")
    keys = ("drive", "skill", "specialty", "fuel", "wager")
    assert [made[key] for key in keys] == ["need", True, False, 1, 2]


def test_an_injury_warns_that_the_scene_would_end_and_can_be_healed(visit):
    nell = in_scene()
    nell.roll(3, 3, "D6")
    page = open_story(visit(), nell.game)
    open_tray(page, "roll")
    expect(page.locator("#throw")).to_have_text("Let the scene end")
    expect(page.get_by_text("One injury leaves the bonus below 0.")).to_be_visible()
    expect(page.locator("#roll-odds")).to_be_hidden()
    from_more(page, "Heal")
    button(page, "Medicine").click()
    open_tray(page, "roll")
    expect(page.locator("#throw")).to_have_text("Roll")
    expect(page.locator("#open-heal")).to_be_disabled()


@pytest.mark.server_only("the browser's platform is changed")
@pytest.mark.parametrize(
    ("platform", "held", "typing"),
    [("Win32", "Alt+Shift", "Control+Alt+Shift"), ("MacIntel", "Control+Shift", "Alt+Shift")],
)
def test_keys_work_in_the_middle_of_a_sentence_and_escape_goes_back_to_it(
    visit, platform, held, typing
):
    page = visit()
    page.add_init_script(f"Object.defineProperty(navigator, 'platform', {{ value: '{platform}' }})")
    keys = open_story(page, in_scene().game).keyboard
    expect(page.locator("#open-roll")).to_have_attribute("aria-keyshortcuts", f"{held}+1")
    expect(page.locator(".bar-row")).to_contain_text(held, use_inner_text=True)
    assert page.locator("#bar").bounding_box()["height"] < 50
    composer(page).click()
    keys.type("She ran.")
    for _ in "ran.":
        keys.press("ArrowLeft")
    keys.press(f"{typing}+Digit1")  # AltGr, or Option
    expect(page.locator("#tray-roll")).to_be_hidden()
    for digit, tray in (("2", "ask"), ("6", "more"), ("8", "feed")):
        keys.press(f"{held}+Digit{digit}")
        expect(page.locator(f"#tray-{tray} :focus")).to_be_visible()
        keys.press("Escape")
        expect(page.locator(f"#tray-{tray}")).to_be_hidden()
    keys.type("never ")
    keys.press(f"{held}+Digit1")
    keys.type("To get away\n")
    for key in ("Space", "Tab", "Tab", "Space", "Tab", "Tab", "1", "Tab", "9", "ArrowDown"):
        keys.press(key)
    expect(page.locator("#throw")).to_have_text("Roll +1")
    keys.press("Enter")
    expect(page.locator("#journal")).to_contain_text("To get away")
    (made,) = moves(page, "roll")
    assert [made[key] for key in ("drive", "skill", "fuel", "wager")] == ["poison", True, 1, 2]
    assert [each["text"] for each in moves(page, "write")] == ["She never ran."]
    keys.press(f"{held}+Digit5")
    expect(page.locator("#redo")).to_be_enabled()


def test_more_keeps_the_caret_and_undo_goes_behind_it_once_one_writes(opened):
    page = opened(phone=True)
    expect(button(page, "Undo the roll")).to_be_visible()
    composer(page).tap()
    page.keyboard.type("Rain")
    expect(button(page, "Undo the roll")).to_have_count(0)
    page.locator("#open-more").tap()
    expect(button(page, "Undo the roll")).to_be_visible()
    assert serious_findings(page) == []
    button(page, "Feed").tap()
    expect(button(page, "An act")).to_be_visible()
    expect(composer(page)).to_be_focused()
    page.keyboard.type(".")
    expect(page.locator("#tray-feed")).to_be_hidden()


def test_escape_goes_back_into_an_earlier_paragraph_and_link_types_there(visit):
    nell = in_scene()
    nell.do("write", text="She ran")
    page = open_story(visit(), nell.game)
    page.locator(".paragraph").press("Enter")
    page.keyboard.press("Alt+Shift+Digit1")
    expect(page.locator("#want")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.type(" to ")
    page.keyboard.press("Alt+Shift+Digit4")
    expect(page.locator("#journal .editor")).to_contain_text("She ran to [[")


def test_a_plain_roll_is_two_taps_and_puts_the_keyboard_away(visit):
    page = open_story(small_phone(visit), in_scene().game)
    composer(page).tap()
    page.locator("#open-roll").tap()
    expect(page.locator("#tray-roll")).to_be_focused()
    page.locator("#throw").tap()
    expect(page.locator("#tray-roll")).to_be_hidden()
    assert [each["wager"] for each in moves(page, "roll")] == [0]


def test_in_an_aftermath_the_bar_stays_with_what_cannot_be_done_disabled(opened):
    page = opened(13)
    assert page.locator("#bar [data-region] button:enabled").evaluate_all(
        "(all) => all.map((each) => each.id)"
    ) == ["link", "quick-undo", "open-more", "undo"]
    expect(page.locator("#open-roll")).to_be_in_viewport()


@pytest.mark.parametrize(("field", "move"), [("#want", "roll"), ("#question", "question")])
def test_undo_returns_a_moves_words_and_redo_takes_them_again(opened, field, move):
    page = opened()
    if move == "roll":
        open_tray(page, "roll")
        page.locator(field).fill('The "key"')
        page.locator("#throw").click()
    else:
        ask(page, 'The "key"')
    expect(page.locator("#journal")).to_contain_text('The "key"')
    button(page, f"Undo the {move}").click()
    expect(page.locator(field)).to_have_value('The "key"')
    from_more(page, f"Redo the {move}")
    expect(page.locator("#redo")).to_be_disabled()
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('draft'))")


def test_a_partners_move_leaves_a_roll_being_made_ready(pair):
    ann, bo = pair
    open_tray(ann, "roll")
    for box in ("Need +1", "Skill +1"):
        ann.get_by_label(box).check()
    button(ann, "Wager more").click()
    from_more(bo, "End scene")
    expect(ann.get_by_text("A roll needs a scene.")).to_be_visible()
    button(bo, "Undo").click()
    ann.locator("#want").fill("The k")
    switch_on_real_dice(bo)
    button(bo, "Next scene").click()
    expect(ann.locator("#throw")).to_be_disabled()
    ann.keyboard.type("ey")
    button(bo, "Undo the new scene").click()
    button(ann, "Roll +1").click()
    button(ann, "Undo the roll").click()
    (made,) = moves(ann, "roll")
    assert [made[key] for key in ("want", "drive", "skill", "wager")] == [
        "The key",
        "need",
        True,
        1,
    ]


def test_undoing_a_roll_gives_back_its_chips_and_the_next_roll_begins_without_them(visit):
    page = open_story(visit(), in_scene().game)
    switch_on_real_dice(page)
    roll(page, "Need", "Skill", fuel=1, wager=1)
    button(page, "Undo the roll").click()
    open_tray(page, "roll")
    expect(page.locator("#roll :checked + bdi + small")).to_have_text(["Need +1", "Skill +1"])
    button(page, "Roll +2").click()
    enter(page, "6", "5", "D7\n")
    open_tray(page, "roll")
    expect(page.locator("#throw")).to_have_text("Roll")
    expect(page.locator("#roll :checked")).to_have_count(0)


def test_the_bar_is_one_row_on_the_narrowest_phone(visit):
    page = open_story(visit(phone=True), at_rest().game)
    resize(page, {"width": 320, "height": 568})
    expect(page.locator(".bar-row button:visible")).to_have_count(6)
    assert page.locator(".bar-row").bounding_box()["height"] < 50


def test_a_partners_move_leaves_a_composition_alone(pair):
    ann, bo = pair
    open_tray(ann, "roll")
    ann.get_by_label("Skill +1").check()
    ann.locator("#want").focus()
    keyboard = compose(ann, "かぎ")
    button(bo, "Next scene").click()
    expect(ann.locator(".scene")).to_have_count(2)
    keyboard.send("Input.insertText", {"text": "鍵"})
    ann.locator("#throw").click()
    expect(button(ann, "Undo the roll")).to_be_visible()
    assert [(each["want"], each["skill"]) for each in moves(ann, "roll")] == [("鍵", True)]


def test_a_partners_move_does_not_swallow_a_click_that_is_under_way(pair):
    ann, bo = pair
    ann.clock.install(time=0)
    with ann.expect_websocket() as opened:
        ann.reload()
    live(ann).locator("#open-roll").hover()
    ann.clock.pause_at(3_600)  # so that the press is a short one, however slow the machine
    ann.mouse.down()
    with opened.value.expect_event("framereceived", lambda frame: "Scene 2" in frame):
        button(bo, "Next scene").click()
    expect(bo.locator(".scene")).to_have_count(2)
    ann.mouse.up()
    expect(ann.locator("#want")).to_be_visible()
    ann.clock.resume()
    expect(ann.locator(".scene")).to_have_count(2)


@pytest.mark.server_only("it holds up a request")
def test_a_roll_that_is_refused_loses_nothing(opened):
    page = opened()
    refusal = {"status": 422, "json": {"detail": "Not now."}}
    page.route("**/actions", lambda route: route.fulfill(**refusal), times=1)
    roll(page, "Skill", wager=1)
    expect(page.locator("#toasts")).not_to_be_empty()
    before = len(moves(page, "roll"))
    page.locator("#throw").click()
    expect(page.locator("#tray-roll")).to_be_hidden()
    assert [(each["skill"], each["wager"]) for each in moves(page, "roll")[before:]] == [(True, 1)]


@pytest.mark.parametrize(
    ("typed", "dice"), [("3,4", [3, 4]), ("1, 1", [1, 1]), ("\uff13、\uff14", [3, 4])]
)
def test_real_dice_take_commas_and_refuse_a_ten(opened, typed, dice):
    page = opened()
    switch_on_real_dice(page)
    before = len(moves(page, "die"))
    roll(page)
    expect(page.locator("#bar #typed-chance")).to_be_focused()
    page.keyboard.type("10")
    expect(page.locator("#toasts")).to_contain_text("from 1 to 6")
    page.keyboard.type(typed)
    page.wait_for_selector("[data-awaits=card]")
    expect(page.locator("#typed-chance")).to_have_value("")
    assert [each["value"] for each in moves(page, "die")[before:]] == dice
