import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

import witchtable
from witchtable.core.rules import SPECTATOR
from witchtable.tables.customs.covens import seconds_to_show
from witchtable.tables.thinkers import Thinkers


def test_a_bot_that_fails_still_makes_a_legal_move(records, caplog):
    sight = witchtable.load(records / "covens-coven.json").rewound(9).sight(1)
    thinkers = Thinkers()
    with ThreadPoolExecutor() as thread:  # the browser tests keep a loop running on this one
        move = thread.submit(
            asyncio.run, thinkers.choose("unknown", sight, random.Random(1))
        ).result()
    thinkers.close()
    assert move in sight.moves
    assert "failed (KeyError), so it moved at random" in caplog.text


def test_a_pause_depends_only_on_what_is_public(records):
    events = witchtable.load(records / "covens-captures.json").events()
    public = [event.told_to(SPECTATOR) for event in events]
    assert public != list(events)
    assert list(map(seconds_to_show, public)) == list(map(seconds_to_show, events))
