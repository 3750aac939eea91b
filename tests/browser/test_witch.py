"""The witch: beginning her story, making her, her sheet, and the people whom she meets."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, live, resize, serious_findings, small_phone, spills_sideways
from tests.support.server import until
from tests.support.shroud import CODES, Player, in_scene, unmade
from tests.support.story_page import open_story
from witchtable.games.shroud.journal.strangers import PEOPLE

LONG = "Donaudampfschifffahrtsgesellschaftskapitän of the marsh"


def crowded_story():
    """Six witches and 30 visions. The first has long words, and 9 of all that can be counted."""
    nell, cards = unmade(witches=6), iter(CODES)
    nell.create(LONG, specialty=LONG, poison=LONG)
    nell.throw(6)
    nell.draw(next(cards))
    nell.assign((5, 4, 3, 2), "SA")
    for seat, own in enumerate(("SK", "SQ", "SJ", "S10", "S9"), start=1):
        Player(nell.game, seat).make(f"Tom {seat}", vision=next(cards), own=own)
    nell.scene("SK", "SQ", "SJ")
    for _ in range(24):
        nell.do("correct", figure="prophecy", value=9)
        nell.roll(3, 4, next(cards), skill=True, wager=1)
    for figure in ("prophecy", "poison", "need", "witchery", "injuries_need"):
        nell.do("correct", figure=figure, value=9)
    return nell.game


def test_the_strip_stays_slim_and_the_sheet_holds_a_crowded_story(visit):
    page = open_story(small_phone(visit), crowded_story())
    strip, sheet = page.locator(".witch-strip"), page.locator("#sheet")
    assert strip.bounding_box()["height"] == 48
    assert strip.locator(".own-card img").get_attribute("src").endswith("/SA.svg")
    expect(strip.locator(".fan")).to_have_text("25")
    for part in strip.locator("img, .gauge, .injuries").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    spills = "(boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth)"
    assert not strip.locator(".candles").evaluate_all(spills)
    resize(page, {"width": 320, "height": 568})
    assert strip.bounding_box()["height"] == 48

    page.locator("#open-sheet").tap()
    expect(sheet.locator(".visions li:visible")).to_have_count(25)
    expect(sheet).to_contain_text("through Need: \N{MINUS SIGN}9 on each roll")
    sheet.get_by_text("Tom 5").click()
    expect(button(sheet, "Own card: Lion")).to_be_visible()
    assert (serious_findings(page), sheet.evaluate_all(spills)) == ([], False)
    page.keyboard.press("Escape")
    expect(page.locator("#open-sheet")).to_be_focused()

    resize(page, {"width": 1366, "height": 768})
    expect(strip).to_be_hidden()
    expect(sheet).to_be_in_viewport()
    assert not sheet.evaluate_all(spills)


@pytest.mark.parametrize(
    ("motion", "animation"), [("no-preference", "burn-down"), ("reduce", "none")]
)
def test_a_pool_is_seen_to_fall_and_warns_when_it_is_nearly_out(visit, motion, animation):
    page = open_story(small_phone(visit, reduced_motion=motion), in_scene().game)
    expect(page.locator(".gauge.low, .snuffed")).to_have_count(0)
    page.locator("#open-sheet").tap()
    page.get_by_text("Correct a number by hand").click()
    button(page, "Lower Witchery").click()
    expect(page.locator("#sheet .gauge.low")).to_contain_text("At 0, the magic breaks loose")
    button(page, "Back to the journal").click()
    witchery = page.locator(".witch-strip .witchery")
    expect(witchery.get_by_role("img")).to_have_accessible_name("of 2, nearly out")
    expect(witchery).to_have_css("outline-style", "dashed")
    expect(page.locator(".witch-strip .snuffed")).to_have_count(1)
    expect(witchery.locator(".snuffed")).to_have_css("animation-name", animation)


def offering_a_fox(visit):
    nell = in_scene()
    nell.ask("DJ reversed")
    page = open_story(visit(), nell.game)  # with keys, so that the name has the focus
    resize(page, {"width": 360, "height": 640})
    form = page.locator("#character")
    return page, form.get_by_label("Name", exact=True), form.get_by_label("About them")


def test_someone_new_comes_with_a_name_and_a_motive_to_take_or_overwrite(visit):
    page, name, about = offering_a_fox(visit)
    button(page, "Someone new?").click()
    expect(page.locator("#someone-new")).to_contain_text("Our suggestions, from Cynicism")
    surnames, *motives = PEOPLE["Cynicism"]
    first_name, first_motive = name.input_value(), about.input_value()
    assert first_name.split()[1] in surnames.split()
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    page.keyboard.type("Mab")
    about.fill(f"A $& tinker. {first_motive}")
    button(page, "Another motive").click()
    others = {f"A $& tinker. Wants {it}." for it in motives if it not in first_motive}
    assert (name.input_value(), about.input_value() in others) == ("Mab", True)
    button(page, "Another name").click()
    second_name = name.input_value()
    assert second_name not in ("Mab", first_name)
    button(page.locator("#character"), "Save").click()
    expect(page.locator(".latest .recall")).to_contain_text(f"Fox is the card of {second_name}")
    page.locator("#open-side").click()
    button(page, "Add a character").click()
    expect(page.locator("#someone-new")).to_be_hidden()


def test_a_late_suggestion_leaves_typed_words_alone(visit):
    (page, name, about), held = offering_a_fox(visit), []
    page.route("**/someone-new?*", lambda route: held.append(route))
    button(page, "Someone new?").click()
    name.fill("Mab")
    until(lambda: page.evaluate("1") and held)[0].continue_()
    expect(button(page, "Another name")).to_be_visible()
    assert (name.input_value(), about.input_value()) == ("Mab", "")


def test_a_story_opens_on_its_mood_with_no_setting_in_sight(visit):
    page = small_phone(visit, address="/new/shroud")
    expect(page.locator("input:visible")).to_have_count(0)
    for shown in (page.get_by_text("themes are adult"), button(page, "Roll a witch and begin")):
        expect(shown).to_be_in_viewport(ratio=1)
    for fold in page.locator("summary").all():
        fold.click()
    expect(button(page, "Roll a witch and begin")).to_be_in_viewport(ratio=1)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)


def test_a_witch_is_made_in_the_words_that_her_sheet_then_shows(visit):
    page = visit("/new/shroud", phone=True)
    button(page, "Make my own witch").click()
    button(live(page), "Roll for a name").click()
    first = page.locator("#witch-name").input_value()
    button(page, "Roll for a name").click()
    assert page.locator("#witch-name").input_value() not in ("", first)
    for trait in ("Specialty: luck", "Fuel: art", "Poison: greed", "Need: love"):
        button(page, trait).click()
    page.get_by_label("One plain skill").fill("<b>bees</b>")
    button(page, "This is my witch").click()
    card = page.locator(".own-cards label").last
    card.click()
    expect(card.locator("span")).to_be_visible()
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    name = card.locator("b").inner_text()
    page.get_by_role("button", name="Begin", exact=True).click()
    expect(button(page.locator("#journal"), f"Own card: {name}")).to_be_visible()
    page.locator("#open-sheet").click()
    expect(button(page.locator("#sheet"), f"Own card: {name}")).to_be_visible()
    expect(page.locator("#sheet .portrait")).to_have_text(
        "Magic that bends luck and feeds on art Poisoned by greed In need of love "
        "One plain skill: <b>bees</b>",
        use_inner_text=True,
    )
