import json

import httpx
import pytest

import witchtable
from tests.support.server import Person, RunningServer
from tests.support.shroud import in_scene
from witchtable.games.shroud.table.new_stories import import_story
from witchtable.tables.keys import Visitor
from witchtable.tables.policy import policy_at


@pytest.fixture
def ann(http):
    return Person(http).open("shroud", start=True)


def save(person, text, **keys):
    return person.act("paragraph", **{"id": "one", "seat": 0, "text": text, **keys}).get("place")


def paragraphs(person):
    return [m["text"] for m in person.get("/record").json()["moves"] if m["do"] == "write"]


def view(person):
    return person.see()["sights"][0]["view"]


def test_undo_and_redo_keep_the_prose_and_the_same_cards(ann):
    ann.move({"do": "scene", "seat": 0})
    drawn = view(ann)["scene_cards"]
    save(ann, "Dusk.")
    assert ann.see()["info"]["undo"] == "the new scene"
    ann.step("undo")
    assert (view(ann)["scene"], paragraphs(ann)) == (0, ["Dusk."])
    ann.step("redo")
    assert view(ann)["scene_cards"] == drawn


def test_one_card_can_be_redrawn_and_the_others_stay(ann):
    ann.move({"do": "scene", "seat": 0})
    before, places = view(ann), sorted(ann.see()["info"]["redrawable"])
    assert ann.step("redraw", place=places[0] - 1).status_code == 422
    assert ann.step("redraw", place=places[1]).is_success
    same = [
        old == new for old, new in zip(before["scene_cards"], view(ann)["scene_cards"], strict=True)
    ]
    assert same == [True, False, True]
    assert before["scene_cards"][1]["card"] in view(ann)["deck"]


def test_dice_are_the_players_only_once_real_ones_are_switched_on(ann):
    card = {"do": "card", "card": "C6", "reversed": False}
    assert "using the app's dice" in ann.attempt_move(card, turn=ann.asked()["turn"]).text
    ann.act("configure", real_dice=True)
    ann.move({"do": "scene", "seat": 0})
    assert "not one of the 36 cards" in ann.step("enter", typed="D5").text
    ann.step("enter", typed="3 2 5")
    ann.step("enter")
    assert ann.asked()["prompt"]["question"] == "Which card says who?"
    ann.act("configure", real_dice=False)
    assert [card["card"] for card in view(ann)["scene_cards"]][::3] == ["D10"]
    assert len(view(ann)["scene_cards"]) == 3


def test_each_choice_says_what_it_would_set_off(records):
    table = import_story((records / "shroud-playtest.json").read_bytes(), Visitor("ann"))
    moves = table.game.moves(0)
    offers = zip(moves, policy_at(table).sets_off(moves), strict=True)
    by_wager = {(move.wager, pools) for move, pools in offers if getattr(move, "wager", 9) < 4}
    assert by_wager == {(0, ()), (1, ()), (2, ("prophecy",)), (3, ("prophecy",))}


def test_a_swap_says_what_it_would_set_off_even_with_no_vision_waiting():
    nell = in_scene(pools=(2, 4, 3, 5))
    nell.do("correct", figure="prophecy", value=0)
    nell.ask("D9")
    nell.fulfil("CJ")
    for pool in ("prophecy", "need"):
        nell.do("correct", figure=pool, value=0)
    nell.ask("H9")
    table = import_story(nell.game.record().encode(), Visitor("ann"))
    moves = nell.offered("fulfil")
    offers = zip(moves, policy_at(table).sets_off(moves), strict=True)
    assert {move.swap: pools for move, pools in offers if pools} == {
        ("poison", "need"): ("poison",),
        ("need", "witchery"): ("witchery",),
    }


def test_a_rolled_witch_has_no_theme_that_was_left_out(http):
    left_out = ["sex", "violence", "addiction", "greed"]
    ann = Person(http).open("shroud", start=True, leave_out=left_out)
    assert view(ann)["witches"][0]["traits"]["poison"] == "selfishness"


def test_an_ended_story_takes_no_moves_until_it_is_taken_up_again(ann):
    ann.move({"do": "close", "seat": 0, "closed": True})
    assert ann.request("GET", "/api/tables").json()[0]["over"]
    assert "has ended" in ann.attempt_move({"do": "scene", "seat": 0}).text
    ann.move({"do": "close", "seat": 0, "closed": False})
    ann.move({"do": "scene", "seat": 0})


def test_a_story_is_private_and_its_read_only_link_can_be_cancelled(ann, http):
    save(ann, "For my eyes.")
    stranger = Person(http, ann.code)
    assert "my eyes" not in stranger.get().text + http.get(f"/t/{ann.code}").text
    assert view(ann)["witches"][0]["name"] not in stranger.get().text
    for path in ("/record", "/export?as=html", "/search?q=eyes"):
        assert stranger.get(path).status_code == 403
    ann.act("configure", readable=True)
    reader = Person(http, ann.see()["watch_code"])
    assert "For my eyes." in reader.get("/export?as=markdown&fiction_only=true").text
    assert reader.attempt("paragraph", id="x", seat=0, text="Mine now.").status_code == 403
    ann.act("configure", readable=False)
    assert reader.get().status_code == 404


def test_witches_write_and_undo_only_for_themselves(http):
    ann = Person(http).open("shroud", start=True, options={"witches": 2})
    bo = Person(http, ann.code)
    bo.act("sit", seat=1, name="Bo")
    assert ann.step("roll_witch").status_code == 422
    assert bo.step("roll_witch").is_success
    place = save(ann, "Mine.")
    theft = bo.attempt("paragraph", id="x", seat=1, text="Ours.", place=place, was=["Mine."])
    assert theft.status_code == 403
    assert ann.step("undo").status_code == 422


def test_one_file_holds_a_whole_story_and_opens_on_another_server(ann, own_http):
    ann.move({"do": "scene", "seat": 0})
    save(ann, "Caf\u00e9 \U0001f56f")
    ann.move({"do": "thread", "seat": 0, "text": "Who rang the bell?"})
    ann.move({"do": "title", "seat": 0, "text": "Bell"})
    record, elsewhere = ann.get("/record").text, Person(own_http)
    imported = elsewhere.request("POST", "/api/stories", content=record.encode("utf-16"))
    elsewhere.code = imported.json()["code"]
    assert elsewhere.get("/record").text == record
    assert elsewhere.see()["info"] == ann.see()["info"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "The file is empty."),
        (witchtable.new_game("covens").record(), "Only a story can be imported"),
        (json.dumps({"format": 1, "game": "shroud", "moves": [{"do": "scene"}]}), "Move 1:"),
    ],
    ids=["empty", "covens", "faulty"],
)
def test_a_bad_import_says_why_and_makes_no_table(http, body, words):
    ann = Person(http)
    assert words in ann.request("POST", "/api/stories", content=body).json()["error"]
    assert ann.request("GET", "/api/tables").json() == []


def test_a_card_game_cannot_be_searched_or_exported_for_its_secrets(http):
    ann = Person(http).open(start=True)
    assert ann.get("/search?q=witch").status_code == ann.get("/export?as=html").status_code == 403
    assert ann.step("undo").status_code == 403


def test_an_operator_can_offer_only_the_card_game(database):
    server = RunningServer(database, "--games", "covens")
    try:
        with httpx.Client(base_url=server.url) as http:
            refused = Person(http).request("POST", "/api/tables", json={"game": "shroud"})
            assert refused.status_code == 403
            assert "Shroud" not in http.get("/").text + http.get("/rulings").text
            assert http.get("/new/shroud").status_code == 404
    finally:
        server.stop()


def test_a_redrawn_card_stays_ahead_of_what_was_written_about_it(ann):
    ann.move({"do": "scene", "seat": 0})
    save(ann, "About these three.")
    ann.step("redraw", place=min(ann.see()["info"]["redrawable"]))
    text = ann.get("/export?as=markdown").text
    assert text.index("Who") < text.index("About these three.")


def test_with_real_cards_a_redraw_asks_for_the_new_one(ann):
    ann.move({"do": "ask", "seat": 0})
    ann.act("configure", real_dice=True)
    ann.step("redraw", place=ann.see()["info"]["redrawable"][0])
    assert ann.asked()["prompt"]["question"] == "Which card answers?"


def test_downloads_are_named_after_their_story(ann):
    ann.act("move", id="named", move={"do": "title", "seat": 0, "text": 'Él said "../no"; twice'})
    header = ann.get("/export?as=markdown&fiction_only=true").headers["content-disposition"]
    assert header.endswith("filename*=UTF-8''%C3%A9l-said-no-twice-fiction.md")
    header = ann.get("/record").headers["content-disposition"]
    assert header.endswith("filename*=UTF-8''%C3%A9l-said-no-twice-record.json")


def test_a_search_cuts_between_words(ann):
    save(ann, "lanterns " * 30 + "Odile " + "lanterns " * 30)
    (hit,) = ann.get("/search?q=odile").json()
    assert set(hit["snippet"].strip("…").split()) == {"lanterns", "Odile"}


def test_a_search_shows_prose_without_its_markdown_unless_the_word_is_there(ann):
    save(ann, "She *ran* to [the mill](https://example.org/weir).")
    assert [hit["snippet"] for hit in ann.get("/search?q=mill").json()] == ["She ran to the mill."]
    assert "/weir" in ann.get("/search?q=weir").json()[0]["snippet"]


def test_late_paragraphs_stay_before_the_moves_that_their_writer_had_not_seen(ann):
    ann.move({"do": "scene", "seat": 0})
    save(ann, "Dusk.")
    seen = ann.see()["position"]
    ann.move({"do": "end_scene", "seat": 0})
    ann.move({"do": "scene", "seat": 0})
    save(ann, "Dawn.", id="dawn")
    for text in ("Night.", "Midnight."):
        save(ann, text, id=text, seen=seen)
    save(ann, "Noon.", id="noon", seen=ann.see()["position"])
    first, second = ann.get("/export?as=markdown&fiction_only=true").text.split("## Scene")[1:]
    assert first.split()[-3:] == ["Dusk.", "Night.", "Midnight."]
    assert second.split()[-2:] == ["Dawn.", "Noon."]
