"""A story's page is sent only what has changed, and must still show what a fresh one would."""

import contextlib
import random
import re
from types import SimpleNamespace

import msgspec
import pytest

from witchtable.core.errors import WitchtableError
from witchtable.games.shroud.rules.traits import THEMES
from witchtable.games.shroud.table import actions as s
from witchtable.games.shroud.web.page import Page
from witchtable.tables import acting
from witchtable.tables import actions as a
from witchtable.tables.actions import NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import open_table
from witchtable.tables.policy import policy_at
from witchtable.tables.snapshot import Snapshot
from witchtable.web.drawing.screen import Screen
from witchtable.web.drawing.table_page import Visit
from witchtable.web.site import Site

ANN, HERE = Visitor("ann"), frozenset(["ann"])
TOPICS = ("where", "world", "witch", "epilogue", "vision:2", "fulfilled:2")


def something_to_do(table, rng):
    policy, name = policy_at(table), str(rng.random())
    seat, step = rng.choice(policy.awaited() or (0,)), (name, policy.turn(0))
    if rng.random() < 0.6:
        moves = policy.offer(seat)[1]
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        move = rng.choice([move for move in moves if type(move) is kind])
        return a.Move(msgspec.to_builtins(move), *step)
    earlier = rng.randrange(table.game.position + 1)
    notes = (
        {"do": "character", "name": name, "card": rng.choice(("SA", "HK", "DA"))},
        {"do": "thread", "text": name},
        {"do": "place", "name": "Mill", "card": rng.choice(("C6", "D7", "H8"))},
        {"do": "scene_title", "scene": rng.randint(1, 4), "text": name},
        {"do": "leave_out", "themes": rng.sample(list(THEMES), 2)},
        {"do": "close", "closed": rng.random() < 0.3},
    )
    return rng.choice(
        (
            *(a.Move(note | {"seat": seat}, name) for note in notes),
            *(s.TakeBackMove(*step), s.PutBackMove(*step), a.TakeSeat(1, "Ann")),
            s.Redraw(*step, rng.choice(policy.info((0, 1)).redrawable or [0])),
            s.SaveParagraph(name, seat, name),
            s.SaveParagraph(name, seat, name, after=earlier),
            s.SaveParagraph(name, seat, f"At the Mill, {name}", topic=rng.choice(TOPICS)),
        )
    )


def parts_of(value):
    yield value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, SimpleNamespace):
        value = list(vars(value).values())
    if isinstance(value, tuple | list):
        for each in value:
            yield from parts_of(each)


@pytest.mark.parametrize("witches", [1, 2])
@pytest.mark.slow(quick_cases=1)
def test_a_story_that_is_sent_only_changes_is_the_same_as_one_drawn_afresh(witches, monkeypatch):
    rng, screen, shown, page = random.Random(witches), Screen(Site(), "shroud"), {}, None
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    monkeypatch.setattr("witchtable.games.shroud.journal.paging._PAGE", 20)
    table = open_table(NewTable("shroud", {"witches": witches}, name="Ann"), ANN)
    acting.act(table, ANN, a.Start(), HERE)
    while table.game.position < 250:
        with contextlib.suppress(WitchtableError):
            acting.act(table, ANN, something_to_do(table, rng), HERE)
            policy_at(table).settle()
            table.mark_saved(1)
        table.roll_back()
        page = Page.look(table, Visit(ANN, HERE, Site(), "localhost", {}), page)
        changes, afresh = screen.changes(page), Screen(Site(), "shroud").changes(page)
        assert not changes.items() & shown.items()
        shown = {name: html for name, html in (shown | changes).items() if name in afresh}
        assert shown == afresh
        for part in parts_of(tuple(page.regions().values())):
            assert not isinstance(part, Page | Snapshot)
            assert not isinstance(part, msgspec.Struct) or part.__struct_config__.frozen
    story = policy_at(table).info(()).story
    assert all((story.characters, story.threads, story.scenes, story.came_true))


def test_typing_changes_the_value_of_no_other_block_and_a_move_that_of_no_old_block():
    table = open_table(NewTable("shroud"), ANN)
    table.update_hosting(seed=1)  # whose first scene opens on no omen
    acting.act(table, ANN, s.RollWitch("witch", 0), HERE)

    def regions_after(action):
        acting.act(table, ANN, action, HERE)
        policy_at(table).settle()
        table.mark_saved(1)
        return Page.look(table, Visit(ANN, HERE, Site(), "localhost", {}), None).regions()

    def changed(before, after):
        return {name for name in before if before[name] != after[name]}

    policy_at(table).settle()
    regions_after(a.Move({"do": "scene", "seat": 0}, "scene", policy_at(table).turn(0)))
    block = f"block-{table.game.position}"
    begun = regions_after(s.SaveParagraph("one", 0, "It was"))
    typed = regions_after(s.SaveParagraph("one", 0, "It was late.", was=("It was",)))
    assert changed(begun, typed) == {block, "words", "recap"}
    asked = regions_after(a.Move({"do": "ask", "seat": 0}, "ask", policy_at(table).turn(0)))
    assert not changed(typed, asked) & {block, "scenes", "characters", "oracle"}


def test_a_change_to_one_entry_of_a_long_list_sends_only_a_short_run_of_it():
    table, screen = open_table(NewTable("shroud"), ANN), Screen(Site(), "shroud")
    table.update_hosting(seed=1)
    acting.act(table, ANN, s.RollWitch("witch", 0), HERE)
    policy_at(table).settle()
    table.play({"do": "scene", "seat": 0})
    first = table.game.position
    for number in range(600):
        table.play({"do": "character", "seat": 0, "name": f"Villager {number}"})
    for number in range(200):
        table.play({"do": "thread", "seat": 0, "text": f"Rumour {number}"})
    shown = {}

    def sent_after(*actions):
        for action in actions:
            acting.act(table, ANN, action, HERE)
        table.mark_saved(1)
        page = Page.look(table, Visit(ANN, HERE, Site(), "localhost", {}), None)
        before = shown.get("order_lists", "").split()
        shown.update(changes := screen.changes(page))
        order = shown["order_lists"].split()
        assert [it for it in order if it in before] == [it for it in before if it in order]
        listed = re.findall(r'<li id="note-(\d+)"', "".join(shown[name] for name in order))
        story = policy_at(table).story()
        threads = sorted(story.threads, key=lambda at: story.threads[at].resolved)
        assert list(map(int, listed)) == [*story.characters, *threads]
        return sum(html.count('<li id="note-') for html in changes.values())

    assert sent_after() == 800
    assert sent_after(s.Amend(first + 300, {"do": "character", "name": "Ilse"})) == 61
    assert 0 < sent_after(s.SaveParagraph("one", 0, "[[Nell]] came.")) <= 61
    assert 0 < sent_after(s.MergeEntries(first + 200, first + 201)) <= 122
    assert (shown["recap"].count("Rumour"), "latest of 200" in shown["recap"]) == (5, True)
    resolved = {"do": "thread", "text": "Settled", "resolved": True}
    assert 0 < sent_after(s.Amend(61 * 12, resolved)) <= 183  # which began a run
