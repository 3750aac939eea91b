"""Writing in the page itself: by tap, by keyboard, by input method, and in two tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    live,
    open_table,
    resize,
    second_tab,
    serious_findings,
    write,
)
from tests.support.server import until
from tests.support.story_page import ask, composer, moves, paragraphs, prose, record_of, status, tap


def deleted(page):
    answer = page.evaluate("fetch(document.body.dataset.api).then((it) => it.json())")
    return [each["words"] for each in answer["info"]["deleted"]]


@pytest.fixture
def page(opened):
    return opened()


def test_a_tap_puts_the_caret_under_the_finger_and_nothing_moves(opened):
    page = opened(phone=True)
    composer(page).fill(
        "The *tide* had left [[Saltmarsh|the marsh]] for nine days, and nobody spoke."
    )
    page.keyboard.press("Enter")
    emphasis = page.locator(".prose em")
    was = emphasis.bounding_box()
    days = page.locator(".prose p").evaluate(
        """(it) => {
            const [range, at] = [new Range(), it.lastChild.data.indexOf("days")];
            range.setStart(it.lastChild, at);
            range.setEnd(it.lastChild, at + 1);
            return range.getBoundingClientRect().toJSON();
        }"""
    )
    page.touchscreen.tap(days["left"] + 1, days["top"] + days["height"] / 2)
    editor = page.get_by_label("This paragraph")
    expect(editor).to_have_text("The tide had left the marsh for nine days, and nobody spoke.")
    assert editor.locator(".em").bounding_box() == pytest.approx(was, abs=1)
    page.keyboard.type("long ")
    until(lambda: "for nine long days" in paragraphs(page)[0])
    assert serious_findings(page) == []


def test_a_new_paragraph_keeps_its_place_above_a_phones_keyboard(opened):
    page = opened(phone=True, is_mobile=True)
    composer(page).tap()
    resize(page, {"width": 360, "height": 320})
    page.keyboard.type("[[Saltmarsh]], the ninth day without a tide.\nA")
    until(lambda: len(paragraphs(page)) == 2)
    strip, writing, bar = (
        page.locator(each).bounding_box() for each in (".witch-strip", "#writing-line", "#bar")
    )
    assert strip["y"] + strip["height"] <= writing["y"] <= bar["y"] - writing["height"]
    assert page.evaluate("scrollY") > 0
    page.locator("#open-roll").tap()
    page.locator("#want").press_sequentially("To read it\n")
    resize(page, {"width": 360, "height": 640})
    tray, writing = (page.locator(each) for each in ("#tray-roll", "#writing-line"))
    until(lambda: 48 < writing.bounding_box()["y"] < tray.bounding_box()["y"] - 20)


def test_the_keys_begin_split_join_and_walk_through_paragraphs(page):
    keys = page.keyboard
    keys.type("One.\nTwo. Three.")
    for key in ["ArrowLeft"] * len("Three.") + ["Enter", "Control+End", "Enter"]:
        keys.press(key)
    keys.type("Four.")
    for key in ("Home", "Backspace"):
        keys.press(key)
    keys.type(" ")
    for key in ("Control+Home", "ArrowUp"):
        keys.press(key)
    keys.type(" And a half.")
    keys.press("Escape")
    keys.type("Five.\n")
    expect(prose(page)).to_have_text(["One. And a half.", "Two. Three. Four.", "Five."])
    written = list(filter(None, paragraphs(page)))
    assert (written[1], deleted(page)) == ("Two. \n\nThree. Four.", [])
    expect(page.locator(".editor")).to_have_count(1)


def join(page, words):
    tap(page, words)
    for key in ("Control+Home", "Backspace"):
        page.keyboard.press(key)


def test_a_joined_paragraph_keeps_its_links_and_undo_parts_it_again(page):
    write(page, "Rain.")
    composer(page).fill("At [[Harrow")
    button(page, "New place").click()
    page.keyboard.press("Enter")
    expect(prose(page)).to_have_text(["Rain.", "At Harrow"])
    (entry,) = moves(page, "place")
    join(page, "Harrow")
    until(lambda: paragraphs(page) == ["Rain.At [[Harrow]]", ""])
    assert (moves(page, "place"), moves(page, "character")) == ([entry], [])
    for _ in "12":
        page.keyboard.press("Control+z")
    until(lambda: paragraphs(page) == ["Rain.\n\nAt [[Harrow]]", ""])


@pytest.mark.parametrize(
    ("first", "topic"), [("x" * 99_995, ""), ("Rain.", "why")], ids=["too long", "an answer"]
)
def test_paragraphs_that_cannot_be_joined_whole_stay_apart(page, first, topic):
    save = "async (it) => (await import(it.api)).act({do: 'paragraph', seat: 0, ...it.keys})"
    api = page.locator("script[src$='/story.js']").evaluate("(it) => `${it.src}/../../api.js`")
    for keys in ({"id": "a", "text": first}, {"id": "b", "text": "Then hail.", "topic": topic}):
        page.evaluate(save, {"api": api, "keys": keys})
    join(page, "Then hail.")
    page.keyboard.insert_text("!")
    until(lambda: paragraphs(page) == [first, "!Then hail."])


def test_a_split_is_undone_a_link_gets_its_space_and_words_are_stressed(page):
    page.keyboard.type("One. Two.")
    for key in ["ArrowLeft"] * len("Two.") + ["Enter", "Backspace", "End"]:
        page.keyboard.press(key)
    page.locator("#link").click()
    page.keyboard.type("Mab]] ran")
    for key in ["Shift+ArrowLeft"] * len("ran") + ["Control+b", "Control+b", "Control+i"]:
        page.keyboard.press(key)
    until(lambda: paragraphs(page) == ["One. Two. [[Mab]] _ran_"])


def test_a_paragraph_is_reached_with_tab_and_opened_with_enter(page):
    write(page, "Rain.")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("group", name="Your paragraph")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type(" Hail.")
    until(lambda: paragraphs(page) == ["Rain. Hail."])


def test_typing_on_after_a_scenes_title_and_escape_both_lead_to_the_writing_line(page):
    title = page.locator(".scene button").last
    title.press("Enter")
    page.keyboard.type("The Oar\n")
    expect(title).to_contain_text("The Oar")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.type("They do not speak.")
    until(lambda: paragraphs(page) == ["They do not speak."])
    title.press("Escape")
    expect(composer(page)).to_be_focused()


def test_undo_takes_back_typing_and_not_the_saves_that_came_between(page):
    write(page, "Rain.")
    editor = tap(page, "Rain.")
    page.keyboard.type(" Hail.")
    until(lambda: paragraphs(page) == ["Rain. Hail."])
    page.keyboard.press("Control+z")
    expect(editor).to_have_text("Rain.")
    until(lambda: paragraphs(page) == ["Rain."])


def test_a_composition_outlasts_saves_and_updates_and_dictation_is_kept_whole(page):
    other, method = second_tab(page), page.context.new_cdp_session(page)
    page.bring_to_front()
    composer(page).fill("*Mab* と")
    for text in ("ま", "まじょ"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        method.send("Input.imeSetComposition", {"text": text, **caret})
        until(lambda text=text: paragraphs(page)[0:1] == [f"*Mab* と{text}"])
    ask(other, "Meanwhile?")
    expect(page.locator("#journal")).to_contain_text("Meanwhile?")
    method.send("Input.insertText", {"text": "魔女"})
    page.keyboard.insert_text(" She ran.\n\nShe stopped.")
    until(lambda: paragraphs(page) == ["*Mab* と魔女 She ran.\n\nShe stopped."])


def test_a_paragraph_that_is_rubbed_out_letter_by_letter_comes_back_whole(page):
    write(page, "Rain on the roof.")
    tap(page, "Rain")
    for left in ("Rain on", ""):
        for _ in range(len(paragraphs(page)[0]) - len(left)):
            page.keyboard.press("Backspace")
        until(lambda left=left: paragraphs(page) == [left])
    page.keyboard.press("Escape")
    button(page.locator("#toasts"), "Undo").click()
    expect(prose(page)).to_have_text("Rain on the roof.")


def test_each_thing_that_is_rubbed_out_of_the_line_is_kept_and_shows_when_it_is_back(page):
    tries = ["The first try, which was the longer one.", "A second try, and shorter."]
    for count, text in enumerate(tries, 1):
        composer(page).fill(text)
        expect(status(page)).to_have_text("Saved")
        composer(page).fill("")
        expect(page.locator("#deleted summary")).to_have_text(f"Deleted ({count})")
    assert deleted(page) == [[each] for each in reversed(tries)]
    page.locator("#deleted li button").first.dispatch_event("click")
    expect(composer(page)).to_have_text(tries[1])


def test_a_paragraph_that_is_deleted_elsewhere_is_not_left_on_show_as_saved(page):
    other = second_tab(page)
    composer(page).fill("Only the rain.")
    expect(status(page)).to_have_text("Saved")
    tap(other, "the rain").fill("")
    expect(composer(page)).to_have_text("")
    composer(page).fill("Hail.")
    until(lambda: paragraphs(page) == ["", "Hail."])


@pytest.mark.parametrize("left", ["Rain.", ""])
def test_the_line_lets_go_of_its_paragraph_when_the_story_goes_on_elsewhere(page, left):
    other = second_tab(page)
    for text in ("Rain", left):
        composer(page).fill(text)
        until(lambda text=text: paragraphs(page)[-1:] == [text])
    write(other, "Hail.")
    expect(prose(page)).to_have_text([left, "Hail."] if left else ["Hail."])
    expect(composer(page)).to_have_text("")
    page.wait_for_timeout(0 if left else 5_500)  # nothing shows when an empty line lets go
    composer(page).press_sequentially("Snow.")
    expect(prose(other).last).to_have_text("Snow.")


def test_the_line_keeps_a_paragraph_that_another_writer_overtakes_in_mid_sentence(pair):
    ann, bo = pair
    composer(ann).press_sequentially("She went to")
    until(lambda: paragraphs(ann) == ["She went to"])
    write(bo, "Hail.")
    expect(prose(ann)).to_have_text(["Hail."])
    ann.keyboard.type(" the mill.")
    expect(prose(bo)).to_have_text(["She went to the mill.", "Hail."])


def test_what_is_written_with_no_signal_stays_in_its_scene(proxied, proxy, server):
    direct = proxied.context.new_page()
    direct.goto(proxied.url.replace(str(proxy.port), str(server.port)))
    proxy.swallows = lambda _: True
    composer(proxied).press_sequentially("On the bus.\nStill on it.")
    button(live(direct), "Open a scene").click()
    expect(direct.locator(".scene")).to_be_visible()
    proxy.swallows = None
    order = direct.locator("#journal :is(.prose, h2.scene)")
    expect(order).to_contain_text(["On the bus.", "Still on it.", "Scene 1"])


def test_two_tabs_that_go_on_from_one_unsent_draft_each_keep_their_words(visit_server):
    page = open_table(visit_server(), game="shroud", start=True)
    page.context.route("**/actions", lambda route: route.abort())
    composer(page).fill("Rain.")
    other = second_tab(page)
    other.get_by_label("This paragraph").fill("Rain. Hail.")
    composer(page).fill("Rain. Snow.")
    expect(status(page)).to_contain_text("It is kept on this device.")
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert ("Hail." in kept, "Snow." in kept) == (True, True)
    other.close()
    page.reload()
    page.context.unroute("**/actions")
    for words in ("Hail.", "Snow."):
        expect(page.locator("[data-contested]")).to_contain_text(words)
    until(lambda: "Rain" not in page.evaluate("JSON.stringify(localStorage)"))


def test_a_false_start_is_no_deleted_paragraph(page):
    for text in ("Hm", ""):
        composer(page).fill(text)
        until(lambda text=text: paragraphs(page) == [text])
    assert deleted(page) == []


def test_an_open_paragraph_follows_what_another_tab_writes_in_it(page):
    write(page, "Rain.")
    other = second_tab(page)
    editor = tap(page, "Rain.")
    tap(other, "Rain.").press_sequentially(" Hail.")
    expect(editor).to_have_text("Rain. Hail.")
    editor.fill("Rain. Hail. Snow.")
    until(lambda: paragraphs(page) == ["Rain. Hail. Snow."])
    assert "rivals" not in json.dumps(record_of(page))


def test_too_long_a_paste_is_refused_at_once_and_costs_nothing(page):
    composer(page).fill("Rain.")
    page.keyboard.insert_text("x" * 100_000)
    expect(page.locator("#toasts")).to_contain_text("100,000 characters")
    until(lambda: paragraphs(page) == ["Rain."])


def test_what_an_earlier_release_had_not_sent_arrives(page):
    draft = {"id": "a", "seat": 0, "text": "Kept.", "place": None, "after": None, "topic": ""}
    draft |= {"was": [""], "original": None, "begun": 1, "at": 0}
    keep = "(it) => localStorage.setItem(`paragraph ${location.pathname} a`, JSON.stringify(it))"
    page.evaluate(keep, draft)
    for _ in "12":
        page.reload()
        expect(prose(live(page))).to_have_text("Kept.")
    assert "Kept" not in page.evaluate("JSON.stringify(localStorage)")


def test_paragraphs_finished_in_a_stall_stay_on_show_and_arrive_in_order(proxied, proxy):
    page, texts = proxied, ["First.", "Second.", "Third, unfinished."]
    proxy.swallows = lambda _: True
    composer(page).press_sequentially("\n".join(texts))
    expect(page.locator(".editor [role=textbox]")).to_have_text(texts)
    expect(status(page, ".editor")).to_have_text(["Not saved yet. It is kept on this device."] * 3)
    proxy.swallows = None
    expect(status(page)).to_have_text("Saved")
    assert paragraphs(page) == texts
    expect(page.locator(".editor [role=textbox], .prose:visible")).to_have_text(texts)


def test_a_move_in_a_stall_gives_up_and_says_so_and_a_reload_sends_the_writing(proxied, proxy):
    page = proxied
    proxy.swallows = lambda data: data.startswith(b"POST")
    composer(page).fill("Before the scene.")
    button(page, "Open a scene").click()
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    page.reload()
    expect(live(page).get_by_label("This paragraph")).to_have_text("Before the scene.")
    proxy.swallows = None
    expect(prose(page)).to_have_text("Before the scene.")
    button(page, "Open a scene").click()
    expect(page.locator(".scene")).to_be_visible()
    order = [move["do"] for move in record_of(page)["moves"] if move["do"] in ("write", "scene")]
    assert order == ["write", "scene"]


def test_a_saved_paragraph_stays_on_show_while_only_the_socket_is_stalled(proxied, proxy):
    proxy.swallows = lambda data: data[0] in (0x81, 0xC1) or b"/live" in data  # text frames
    composer(proxied).press_sequentially("Saved, and unseen.\n")
    until(lambda: paragraphs(proxied) == ["Saved, and unseen."])
    expect(proxied.get_by_label("This paragraph")).to_have_text("Saved, and unseen.")


def test_saves_whose_answers_are_lost_and_a_crash_double_nothing(proxied, proxy):
    proxy.swallows = lambda data: b'{"place":' in data
    for text in ("It was", "It was late."):
        composer(proxied).fill(text)
        until(lambda text=text: paragraphs(proxied) == [text])
    composer(proxied).fill("It was late, and cold.")
    after = proxied.context.new_page()
    address = proxied.url
    proxied.close()
    proxy.swallows = None
    after.goto(address)
    expect(prose(live(after))).to_have_text("It was late, and cold.")
    assert "rivals" not in json.dumps(record_of(after))


def test_two_changes_to_one_paragraph_are_both_shown(proxied, proxy, server):
    write(proxied, "Rain.")
    direct = proxied.context.new_page()
    direct.goto(proxied.url.replace(str(proxy.port), str(server.port)))
    proxy.swallows = lambda _: True
    tap(proxied, "Rain.").press_sequentially(" Hail.")
    tap(live(direct), "Rain.").press_sequentially(" Snow.")
    until(lambda: paragraphs(direct) == ["Rain. Snow."])
    proxy.swallows = None
    expect(direct.locator("#toasts")).to_contain_text("Both versions are kept")
    direct.keyboard.press("Escape")
    for words in ("Hail.", "Snow."):
        expect(direct.locator("[data-contested]")).to_contain_text(words)
