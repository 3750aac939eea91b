"""Garbage is freed, and with few of the full collections for which every table waits."""

import gc
import weakref

import pytest

from tests.support.saves import ANN, on_a_loop, soon
from witchtable.hosts.server.app import ServerTables
from witchtable.hosts.server.garbage import Collector
from witchtable.tables.actions import NewTable
from witchtable.tables.opening import open_table


@pytest.mark.parametrize(
    ("readings", "collected_at"),
    [
        ([1_000, 1_010, 1_400, 1_400], []),
        ([1_000, 1_490, 1_510, 1_520], [2]),
        ([1_000, 1_200, 1_500, 2_000, 2_000, 2_000], [4]),
        ([1_000, 500, 800, 800], [3]),
    ],
    ids=["little growth", "slow growth", "a long story arrives", "growth after a fall"],
)
def test_all_of_memory_is_searched_only_once_it_has_grown(readings, collected_at, monkeypatch):
    second, collections = 0, []
    monkeypatch.setattr(gc, "collect", lambda: collections.append(second))
    collector = Collector(lambda: readings[second])
    while (second := second + 1) < len(readings):
        collector.each_second()
    assert collections == collected_at


@pytest.mark.parametrize("game", ["covens", "shroud"])
@on_a_loop
async def test_a_table_that_leaves_memory_is_freed_with_no_collection(game, store, monkeypatch):
    monkeypatch.setattr("witchtable.tables.service._SWEEP_SECONDS", 0.02)
    monkeypatch.setattr("witchtable.tables.service._IDLE_SECONDS", 0)
    service = ServerTables(store.sql)
    live, _ = await service.enter(await service.add(open_table(NewTable(game), ANN)), ANN)
    await live.snapshot(ANN)
    async with live.reading() as table:
        held = weakref.ref(table.game)
    del live, table
    gc.disable()
    try:
        async with service.running():
            await soon(lambda: held() is None)
    finally:
        gc.enable()
