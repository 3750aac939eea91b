import asyncio

import pytest

import witchtable
from tests.support.loops import run_to_end
from witchtable.core import limits
from witchtable.games.covens.web.review.queue import ReviewQueue
from witchtable.tables.background import InPlace
from witchtable.web.access.allowances import Allowances
from witchtable.web.access.meters import Caller
from witchtable.web.problems import Busy

ANN = Caller("ann", "here")


@pytest.fixture
def game(records):
    return witchtable.load(records / "covens-coven.json").rewound(45)


class Jobs(list, InPlace):
    """How far the review had got before each piece of work, which is done in this process."""

    async def compute(self, job):
        await asyncio.sleep(0)
        self.append(job.run.args[0].progress)
        return job.run()


@pytest.fixture
def jobs():
    return Jobs()


async def answers(queue, code, game):
    heard = [queue.ask(code, game, ANN)]
    while not heard[-1].review:
        await asyncio.sleep(0)
        heard.append(queue.ask(code, game, ANN))
    return heard


def test_a_review_waits_outside_a_full_queue_until_there_is_a_place(game, jobs):
    async def scenario():
        async with (queue := ReviewQueue(Allowances(None), jobs)).running():
            codes = list(map(str, range(limits.MOST_REVIEWS_IN_HAND)))
            assert [str(queue.ask(code, game, ANN).ahead) for code in codes] == codes
            assert {queue.ask(code, game, ANN).ahead for code in ("late", "later")} == {len(codes)}
            await answers(queue, codes[0], game)
            assert queue.ask("late", game, ANN).ahead == len(codes) - 1

    run_to_end(scenario())


def test_one_visitor_cannot_fill_the_queue(game, jobs):
    async def scenario():
        async with (queue := ReviewQueue(Allowances(), jobs)).running():
            for code in ("a", "b"):
                queue.ask(code, game, ANN)
            assert queue.ask("c", game, ANN).ahead == 2
            assert queue.ask("bo's", game, Caller("bo", "here")).ahead == 2
            await answers(queue, "a", game)
            assert queue.ask("c", game, ANN).ahead == 2

    run_to_end(scenario())


def test_every_table_at_a_club_gets_its_review_and_strangers_keep_a_place(game, jobs):
    async def scenario():
        share, short = limits.REVIEWS_AT_ONCE.by_address, game.rewound(10)
        club = [Caller(f"player {n}", "club") for n in range(share + 3)]
        async with (queue := ReviewQueue(Allowances(), jobs)).running():
            places = [queue.ask(each.key, short, each).ahead for each in club]
            assert places == [*range(share), share, share, share]
            assert queue.ask("far", short, Caller("di", "afar")).ahead == share
            while not all([queue.ask(each.key, short, each).review for each in club]):  # noqa: C419
                await asyncio.sleep(0)
            assert jobs.count(0) == len(club) + 1

    run_to_end(scenario())


def test_a_review_is_shared_and_kept_until_newer_ones_need_the_room(game, jobs, monkeypatch):
    monkeypatch.setattr("witchtable.games.covens.web.review.queue._MOST_KEPT", 1)

    async def scenario():
        async with (queue := ReviewQueue(Allowances(), jobs)).running():
            one, other = await asyncio.gather(answers(queue, "a", game), answers(queue, "a", game))
            assert one[-1].review is other[-1].review is queue.ask("a", game, ANN).review
            assert jobs.count(0) == 1
            progress = [each.progress for each in one]
            assert progress == sorted(progress)
            assert len(set(progress)) > 3
            await answers(queue, "b", game.rewound(10))
            assert queue.ask("a", game, ANN).review is None

    run_to_end(scenario())


def test_a_failure_is_told_once_and_can_be_tried_again(game, jobs, monkeypatch):
    async def scenario():
        async with (queue := ReviewQueue(Allowances(), jobs)).running():
            with monkeypatch.context() as patch:
                patch.setattr("witchtable.games.covens.advice.review.charting.chart", None)
                with pytest.raises(Busy, match="could not be worked out"):
                    await answers(queue, "a", game)
            assert (await answers(queue, "a", game))[-1].review.steps

    run_to_end(scenario())
