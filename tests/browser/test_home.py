"""What the home page puts on a phone's first screen, and what it folds away."""

import json
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    go_home,
    open_table,
    serious_findings,
    small_phone,
    spills_sideways,
    two_towns,
)
from witchtable.games.covens.puzzles.collection import collection


def link(page, name):
    return page.get_by_role("link", name=name)


def on_the_first_screen(page, *parts):
    page.evaluate("document.fonts.ready")
    assert page.evaluate("scrollY") == 0
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)


def restore_wins(page, records, file, count):
    record = json.loads((records / "covens-coven.json").read_bytes())
    players = [{"id": 1, "name": "Ann", "seats": [1], "key_hashes": []}]
    bots = {seat: "steady" for seat in range(record["options"]["towns"] + 1) if seat != 1}
    setup = {"players": players, "players_ever": 1, "bots": bots}
    tables = [
        {"id": f"{number:032x}", "updated": time.time() - 99, "setup": setup, "record": record}
        for number in range(count)
    ]
    file.write_text(json.dumps({"kind": "witchtable backup", "format": 2, "tables": tables}))
    page.get_by_label("Restore from a file").set_input_files(file)
    expect(page.locator("#backup-report")).to_contain_text(f"Restored: {count} games")


def test_a_first_visitor_meets_both_games_and_only_the_lessons_stand_out(visit):
    phone = small_phone(visit)
    lessons = ["Learn as a town", "Learn as the Hunter", "Learn with a first scene"]
    about = [phone.get_by_text(words) for words in ("A quick card game", "A story game")]
    on_the_first_screen(phone, *about, *(button(phone, name) for name in lessons))
    gilded = phone.locator("main :is(a, button):visible").evaluate_all(
        """(all) => all.filter((it) => getComputedStyle(it).backgroundImage !== "none")
            .map((it) => it.innerText.trim())"""
    )
    assert gilded == lessons


def test_with_sixty_games_the_first_screen_still_has_all_four_things(visit, records, tmp_path):
    phone = small_phone(visit)
    restore_wins(phone, records, tmp_path / "all.json", 56)
    for seat in (1, 1, 0):
        open_table(phone, seat=seat, start=True, bots="random")
        phone.wait_for_selector("[data-prompt]:has(.why)")
    go_home(open_table(phone, game="shroud", title="The Mill", start=True))

    leading = phone.locator(".my-tables li:visible")
    expect(leading).to_contain_text(["Your move You play the Hunter", "The Mill"])
    expect(button(phone, "Your record")).to_contain_text("Won 56 of 56 as a town")
    on_the_first_screen(
        phone,
        leading.first,
        leading.last,
        phone.get_by_text("Two more tables, with two moves to make"),
        *(button(phone, name) for name in ("Play as a town", "Play as the Hunter", "Your record")),
        *(link(phone, name) for name in ("Play with friends", "Begin a story", "Today's puzzle")),
    )

    phone.get_by_text("56 finished games").click()
    phone.locator("#finished [data-delete]").first.click()
    expect(phone.locator("#finished li:visible")).to_have_count(55)  # it has stayed unfolded


def test_the_puzzles_tile_follows_the_players_own_day(visit):
    phone = small_phone(visit, timezone_id="Pacific/Auckland")

    def tile_at(moment, **days):
        phone.clock.set_fixed_time(datetime.fromisoformat(moment))
        for day, right in days.items():
            phone.evaluate(
                """async ([day, right]) => {
                    const folder = new URL(document.documentElement.dataset.static, location.href);
                    const { change } = await import(`${folder}/profile.js`);
                    change("days", day, { answer: "1", right, at: 1 });
                }""",
                [f"2027-01-{day[1:]}", right],
            )
        phone.reload()
        return link(phone, "Today's puzzle")

    shipped = collection()
    number = shipped.days[(datetime(2027, 1, 3).date() - shipped.first_day).days]
    tile = tile_at("2027-01-03T00:05+13:00", d01=True, d02=True)
    expect(tile).to_contain_text("Waiting for you Streak: 2 days")
    assert tile.get_attribute("href").endswith(f"/puzzles/{number}")
    on_the_first_screen(phone, tile)  # though this person has no table

    expect(tile_at("2027-01-03T23:55+13:00", d03=True)).to_contain_text("Solved Streak: 3 days")
    assert tile.get_attribute("href").endswith("/puzzles")
    expect(tile_at("2027-01-04T12:00+13:00", d04=False)).to_contain_text("Missed today No streak")


@pytest.mark.server_only("other people wait")
def test_a_move_that_people_wait_for_comes_before_any_that_only_bots_do(visit):
    ann, _ = two_towns(visit, bots="random")
    for _ in range(2):
        open_table(ann, seat=0, start=True, bots="random")
    leading = go_home(ann).locator(".my-tables li:visible")
    expect(leading).to_contain_text(["with Bo", "You play the Hunter"])


def test_a_tap_before_the_scripts_have_come_opens_its_game_once_they_have(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/controls.js", lambda _: None)
        page.goto(server.url, wait_until="commit")
        button(page, "Play as the Hunter").click()
        button(page, "Play as a town").click()
        expect(page.locator("[data-working]")).to_have_text("Play as a town")
        page.unroute("**/controls.js")  # which lets it come
        expect(page.locator(".town.yours")).to_be_visible()
        expect(page.locator(".hunter.yours")).to_have_count(0)
