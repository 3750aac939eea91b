import json
import random

import pytest
from playwright.sync_api import expect

import witchtable
from tests.support.pages import (
    button,
    live,
    open_table,
    resize,
    second_tab,
    serious_findings,
    show_tab,
    spills_sideways,
)
from tests.support.server import until
from tests.support.story_page import (
    ask,
    asked,
    choose,
    composer,
    enter,
    from_more,
    open_story,
    open_tray,
    paragraphs,
    prose,
    record_of,
    roll,
    status,
    tap,
)


def test_the_designers_playtest_entered_with_its_real_dice_and_cards(visit, records):
    page = visit()
    page.get_by_role("link", name="Begin a story").click()
    expect(page.get_by_text("themes are adult")).to_be_visible()
    page.get_by_text("Title, real dice").click()
    page.get_by_label("I will use real dice").check()
    button(page, "Make my own witch").click()
    live(page).locator("#witch-name").fill("Lucian Fell")
    for trait in ("Specialty: luck", "Fuel: sex", "Poison: violence", "Need: intimacy"):
        button(page, trait).click()
    page.locator("#trait-skill").fill("reading people")
    button(page, "This is my witch").click()
    enter(page, "6", "jack of clubs\n")
    for pool, value in (("need", 5), ("witchery", 4), ("prophecy", 3)):
        page.check(f"#start-{pool}-{value}")
    page.get_by_label("Moon, Jack of Spades").check()
    page.get_by_role("button", name="Begin", exact=True).click()
    button(page, "Open a scene").click()
    enter(page, "HA r\n", "Winter\n", "364")
    for card in ("CQ\n", "SJ\n"):
        ask(page)
        enter(page, card)
    choose(page, "Prophecy + Need", "Poison stays", "No swap")
    expect(page.locator("#journal a", has_text="It came true")).to_have_attribute("data-at", "13")
    choose(page, "No")
    enter(page, "sun\n")
    roll(page, "Need", "Skill", wager=1)
    page.wait_for_selector("[data-awaits]")
    page.keyboard.type("56d10 r\n")  # all in one go
    expect(page.locator(".result")).to_contain_text(
        "makes 12: a win. Serpent is read as Self-interest"
    )
    assert (
        record_of(page)["moves"]
        == json.loads((records / "shroud-playtest.json").read_bytes())["moves"]
    )


def test_a_reload_in_the_middle_of_a_chain_and_of_a_sentence(opened):
    page = opened(13)
    before = page.locator("#prompt-panel [data-prompt]").inner_text()
    composer(page).press_sequentially("The moon comes down the sta")
    page.reload()  # sooner than the text is sent
    expect(prose(live(page))).to_have_text("The moon comes down the sta")
    assert page.locator("#prompt-panel [data-prompt]").inner_text() == before
    tap(page, "The moon").press_sequentially("irs.")
    choose(page, "Need first", "Off the page")
    expect(page.locator("#journal > *").last).to_contain_text("Need takes over, off the page.")
    assert paragraphs(page) == ["The moon comes down the stairs."]
    expect(composer(page)).to_have_text("")


def test_text_typed_while_the_server_is_away_arrives_when_it_is_back(visit, own_server):
    page = open_table(visit(own_server.url), game="shroud", start=True)
    own_server.kill()
    composer(page).fill("Written in the dark.")
    expect(page.locator("#composer")).to_contain_text("kept on this device")
    own_server.start()
    expect(status(page)).to_have_text("Saved")
    assert paragraphs(page) == ["Written in the dark."]


def test_a_paragraph_is_markdown_stays_text_and_can_be_deleted(opened):
    page = opened()
    page.locator("#journal summary").nth(1).click()
    button(page, "Write here").click()
    page.get_by_label("This paragraph").fill("*Hush* <img src=x onerror=alert(1)>")
    page.keyboard.press("Escape")
    expect(page.locator("#journal > :nth-child(3) em")).to_have_text("Hush")
    expect(page.locator(".prose")).to_contain_text("<img src=x")
    tap(page, "Hush").fill("")
    page.keyboard.press("Escape")
    expect(page.locator(".prose")).to_have_count(0)
    assert paragraphs(page) == [""]


@pytest.mark.server_only("it invites a friend")
def test_two_witches_share_a_story_and_updates_leave_the_writer_alone(visit):
    ann = open_table(visit(), game="shroud", start=True, options={"witches": 2})
    bo = visit(ann.url, phone=True)
    bo.get_by_label("Your name").fill("Bo")
    button(bo, "Join as witch 2").click()
    button(live(bo), "Roll the whole witch").click()
    asked(ann, "rest")
    composer(ann).press_sequentially("She is still wri")
    button(bo, "Open a scene").click()
    expect(ann.locator(".scene")).to_have_text("Scene 1")
    ann.keyboard.type("ting.")
    expect(bo.locator(".prose")).to_have_text("She is still writing.")
    bo.locator(".prose").click()
    assert not bo.get_by_label("This paragraph").count()

    resize(ann, {"width": 1366, "height": 400})
    ann.evaluate("scrollTo(0, 60)")
    composer(bo).fill("And so is he.")
    expect(ann.get_by_text("And so is he.").first).to_be_attached()
    assert ann.evaluate("scrollY") == 60


def test_bonds_are_offered_when_need_fires(opened):
    page = opened(14)
    button(page, "Add a bond").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Mab")
    button(dialog, "Save").click()
    expect(page.locator(".notes").first).to_contain_text("Mab Bond")
    choose(page, "An act")
    expect(page.locator("#journal")).to_contain_text("It falls on Mab.")
    page.get_by_label("Search the story").fill("mab")
    expect(page.locator("#hits a")).to_have_count(2)


def test_the_player_can_undo_redo_redraw_correct_and_end(opened):
    page = opened()
    button(page, "Undo the roll").click()
    expect(page.locator(".result")).to_have_count(0)
    from_more(page, "Redo the roll")
    button(page.locator("#journal"), "Serpent").click()
    button(page.get_by_role("dialog"), "Redraw").click()
    expect(page.locator(".result")).not_to_contain_text("Serpent")
    expect(page.locator(".result")).to_contain_text("makes 12")
    page.get_by_text("Correct a number by hand").click()
    button(page, "Lower Fuel").click()
    expect(page.locator("#journal")).to_contain_text("Fuel, from 6 to 5.")
    show_tab(page, "Manage")
    with page.expect_download() as download:
        button(page, "Lonelog").click()
    assert "### S1" in download.value.path().read_text("utf-8")
    button(page, "End the story").click()
    expect(page.get_by_role("heading", name="The end")).to_be_visible()


def test_themes_vanish_from_the_lists_and_a_card_offers_questions(visit):
    page = visit("/new/shroud")
    page.get_by_text("Themes to leave out").click()
    page.get_by_label("Sex").check()
    page.get_by_label("Anything else").fill("greed, spiders")
    button(page, "Make my own witch").click()
    expect(live(page).locator("[aria-label^='Poison:']")).to_have_text(
        ["violence", "excess", "selfishness"]
    )
    button(page, "Roll the whole witch").click()
    page.locator(".latest .card-face").click()
    expect(page.get_by_role("dialog").locator("li:visible").first).to_contain_text("?")


def test_a_recap_greets_someone_coming_back_but_not_a_reload(opened):
    page = opened()
    expect(page.locator("#recap")).to_contain_text("Scene 1 is open (where: Isolation;")
    page.reload()
    expect(live(page).locator("#recap")).to_be_hidden()


def test_a_recap_makes_way_for_writing_without_moving_the_line(opened):
    page = opened(phone=True)
    expect(page.locator("#recap")).to_be_visible()
    composer(page).click()
    top = composer(page).bounding_box()["y"]
    page.keyboard.type("R")
    expect(page.locator("#recap")).to_be_hidden()
    assert composer(page).bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_phones_keyboard_does_not_hide_the_end_of_a_long_paragraph(opened):
    page = opened(8, phone=True)
    resize(page, {"width": 360, "height": 340})  # what a keyboard leaves
    composer(page).tap()
    page.keyboard.type("A line of words that goes on for long enough to wrap. " * 9)
    page.wait_for_function("""() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const { height, bottom } = box("#writing-line [role=textbox]");
        return height > 300 && bottom > 200 && bottom <= box("#bar").top;
    }""")
    expect(page.locator("#open-roll")).to_be_in_viewport(ratio=1)


def test_a_long_story_is_read_a_page_at_a_time(visit, records):
    game = witchtable.load(records / "shroud-playtest.json")
    for number in range(900):
        game.play({"do": "write", "seat": 0, "text": f"Paragraph {number}."})
    page = open_story(visit(), game)
    expect(page.locator("#journal").get_by_text("Paragraph 899.")).to_be_in_viewport()
    seen = set()
    while True:
        seen |= set(live(page).locator(".prose").all_inner_texts())
        if not page.locator(".leaf").count():
            break
        with page.expect_navigation():
            page.locator(".leaf").click()
    assert len(seen) == 900
    page.get_by_label("Search the story").fill("paragraph 640.")
    page.locator("#hits a").click()
    expect(page.locator("#journal").get_by_text("Paragraph 640.")).to_be_in_viewport()


@pytest.mark.parametrize(("scheme", "phone"), [("dark", True), ("light", False)])
def test_random_play_fits_the_screen_and_axe_finds_nothing_serious(visit, scheme, phone):
    page = visit("/new/shroud", phone=phone, color_scheme=scheme, reduced_motion="reduce")
    assert serious_findings(page) == []
    button(page, "Make my own witch").click()
    assert serious_findings(live(page)) == []
    button(page, "Roll the whole witch").click()
    rng, checked = random.Random(1), set()
    for _ in range(40):
        page.wait_for_selector("[data-prompt]:not([aria-busy]) [data-asks]:not([data-asks=create])")
        kind = page.locator("[data-asks]").get_attribute("data-asks")
        if rolling := page.locator("#throw:enabled").count():
            open_tray(page, "roll")
            page.get_by_label("Poison +1").check()
            page.get_by_label("Skill +1").check()
            page.get_by_label("Wager", exact=True).fill(str(rng.randrange(3)))
        if (kind, rolling) not in checked:
            checked.add((kind, rolling))
            assert (serious_findings(page), spills_sideways(page)) == ([], False)
        others = ".replies button:enabled, .pick:not(:has(:checked)), #next-scene:enabled"
        choices = "#throw" if rolling else others
        rng.choice(page.locator(choices).locator("visible=true").all()).click()
    assert {"rest", "drain", "fire"} <= {kind for kind, _ in checked}
    if phone:
        page.locator("#open-side").click()
    for tab in ("Story", "Notes", "Rules", "Manage"):
        show_tab(page, tab)
        assert serious_findings(page) == []


def test_typing_on_while_a_move_is_on_its_way_starts_a_new_paragraph_after_it(opened):
    page, held = opened(), []
    page.route("**/actions", lambda route: held.append(route), times=1)
    composer(page).fill("Before.")
    from_more(page, "End scene")
    composer(page).press_sequentially("After.")
    until(lambda: page.evaluate("1") and held)[0].continue_()
    expect(status(page)).to_have_text("Saved")
    last = [move.get("text", move["do"]) for move in record_of(page)["moves"][20:]]
    assert last == ["Before.", "end_scene", "After."]


def test_what_a_closed_tab_never_sent_is_sent_by_the_next(opened):
    page = opened()
    page.route("**/actions", lambda route: route.abort())
    composer(page).fill("Never sent.")
    address, later = page.url, page.context.new_page()
    page.goto("about:blank")
    later.goto(address)
    expect(later.locator(".prose")).to_have_text("Never sent.")


def test_the_writing_line_follows_a_change_made_to_its_paragraph_elsewhere(opened):
    first = opened()
    composer(first).fill("Keep me.")
    tap(second_tab(first), "Keep me.").fill("Keep me, and more.")
    expect(composer(first)).to_have_text("Keep me, and more.")
    expect(prose(first)).to_have_count(0)


def test_a_half_typed_thread_survives_a_reload(opened):
    page = opened()
    button(page, "Add a thread").click()
    page.get_by_label("The loose end").fill("Who rang")
    page.reload()
    button(live(page), "Add a thread").click()
    expect(page.get_by_label("The loose end")).to_have_value("Who rang")
    button(page.get_by_role("dialog"), "Save").click()
    expect(page.locator(".notes").last).to_contain_text("Who rang")


def test_enter_saves_a_thread_and_a_search_marks_its_words(opened):
    page = opened()
    button(page, "Add a thread").click()
    page.keyboard.type("Who rang (twice)?\n")
    expect(page.locator(".notes").last).to_contain_text("Who rang (twice)?")
    page.get_by_label("Search the story").fill("RANG (tw")
    expect(page.locator("#hits mark")).to_have_text(["rang", "(tw"])
