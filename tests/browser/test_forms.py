"""Nothing that is typed into a form is lost: to a stall, an undo, an update or a partner."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, compose, live, open_table, sit
from tests.support.story_page import asked, moves, record_of

UNREACHED = "cannot be reached"


def test_a_character_whose_answer_was_lost_is_saved_once_with_its_last_words(proxied, proxy):
    page = proxied
    button(page, "Add a character").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Mab")
    proxy.swallows = lambda data: b'{"place":' in data
    button(dialog, "Save").click()
    expect(dialog).to_contain_text(UNREACHED)
    proxy.swallows = None
    dialog.get_by_label("About them").fill("A miller.")
    button(dialog, "Save").click()
    expect(dialog).to_be_hidden()
    assert [(each["name"], each["about"]) for each in moves(page, "character")] == [
        ("Mab", "A miller.")
    ]


def test_rolling_a_witch_keeps_what_was_typed_and_so_does_undoing_her(visit):
    page = open_table(visit(), game="shroud")
    page.locator("#witch-name").fill("Agnes Nutter")
    page.locator("#trait-skill").fill("bees")
    button(page, "Roll the whole witch").click()
    asked(page, "rest")
    (made,) = moves(page, "create")
    assert (made["name"], made["traits"]["skill"]) == ("Agnes Nutter", "bees")
    assert all(made["traits"].values())
    button(page, "Undo the starting pools").click()
    button(page, "Undo the witch").click()
    for field, typed in (
        ("witch-name", "Agnes Nutter"),
        ("trait-skill", "bees"),
        ("trait-need", ""),
    ):
        expect(page.locator(f"#{field}")).to_have_value(typed)


def test_one_witchs_words_are_not_offered_for_the_next(visit):
    page = open_table(visit(), game="shroud", options={"witches": 2})
    page.locator("#witch-name").fill("Agnes Nutter")
    button(page, "Roll the whole witch").click()
    button(page, "play that witch").click()
    expect(page.locator("#witch-name")).to_have_value("")


def test_someone_sitting_down_leaves_a_name_being_composed_alone(visit):
    ann = open_table(visit(), seat=1, options={"towns": 3})
    sakura = live(visit(ann.url))
    sakura.get_by_label("Your name").focus()
    keyboard = compose(sakura, "さく")
    sit(visit(ann.url), "Bo", "Town 2")
    expect(button(sakura, "Sit as Town 2")).to_have_count(0)
    keyboard.send("Input.insertText", {"text": "桜"})
    expect(sakura.get_by_label("Your name")).to_have_value("桜")
    button(sakura, "Sit as Town 3").click()
    expect(sakura.locator(".town-3.yours")).to_be_visible()
    expect(ann.locator(".seat.town-3")).to_contain_text("桜")


@pytest.mark.parametrize("as_safari", [False, True])
@pytest.mark.parametrize(
    ("opener", "field"),
    [
        ("Ask", "#question"),
        ("Add a thread", "#thread textarea"),
        ("Add a character", "#character [name=name]"),
    ],
)
def test_enter_and_escape_belong_to_a_composition(opened, opener, field, as_safari):
    page = opened()
    button(page, opener).click()
    keyboard = compose(page, "さく")
    if as_safari:
        keyboard.send("Input.insertText", {"text": "さく"})
    for key, code in (("Escape", 27), ("Enter", 13)):
        down = {"type": "keyDown", "key": key, "windowsVirtualKeyCode": 229 if as_safari else code}
        keyboard.send("Input.dispatchKeyEvent", down | ({"text": "\r"} if code == 13 else {}))
    expect(page.locator(field)).to_be_focused()
    assert page.locator(field).input_value().startswith("さく")
    assert len(record_of(page)["moves"]) == 20


def test_each_quick_tap_on_a_correction_counts_as_far_as_its_limit(opened):
    page = opened()
    page.get_by_text("Correct a number by hand").click()
    button(page, "Lower Fuel").click(click_count=3, delay=60)
    expect(page.locator("#journal")).to_contain_text("Fuel, from 4 to 3.")
    button(page, "Raise Fuel").click(click_count=12)
    expect(button(page, "Raise Fuel")).to_be_disabled()
    assert [each["value"] for each in moves(page, "correct")][:6] == [5, 4, 3, 4, 5, 6]
    expect(page.locator("#toasts")).to_be_empty()


def test_escape_asks_before_it_throws_away_what_was_typed_in_a_form(opened):
    page = opened()
    name = page.get_by_role("dialog").get_by_label("Name")
    button(page, "Add a character").click()
    page.keyboard.type("Mab")
    page.evaluate("window.confirm = () => false")
    page.keyboard.press("Escape")
    expect(name).to_have_value("Mab")
    page.evaluate("window.confirm = () => true")
    name.click()
    page.keyboard.press("Escape")
    button(page, "Add a character").click()
    expect(name).to_have_value("")


def test_only_its_writer_is_offered_a_bonded_character_to_edit(pair):
    ann, bo = pair
    button(ann, "Add a character").click()
    ann.get_by_label("has a bond").check()
    ann.get_by_role("dialog").get_by_label("Name").fill("Mab")
    ann.keyboard.press("Enter")
    expect(button(ann, "Edit Mab")).to_be_visible()
    expect(bo.locator(".notes").first).to_contain_text("Mab")
    assert not button(bo, "Edit Mab").count()


def test_a_bond_with_anothers_character_leaves_it_theirs_to_change_and_delete(pair):
    ann, bo = pair
    button(ann, "Add a character").click()
    ann.get_by_role("dialog").get_by_label("Name").fill("Mab")
    ann.keyboard.press("Enter")
    button(bo, "Edit Mab").click()
    expect(bo.get_by_role("dialog").get_by_role("button")).to_have_text(["Save", "Cancel"])
    bo.get_by_label("has a bond").check()
    button(bo, "Save").click()
    expect(ann.locator(".notes .tag")).to_have_text("Bond")
    button(ann, "Edit Mab").click()
    button(ann, "Delete").click()
    expect(button(bo, "Edit Mab")).to_have_count(0)
