"""Plays a game through the web app, in a process that can start no thread and no other process."""

import asyncio
import itertools
import os
import random
import sys
import threading

import httpx
from msgspec.structs import replace

from witchtable.storage.rows import Found, StoredTable, TableRow
from witchtable.tables.background import InPlace
from witchtable.tables.keys import new_key
from witchtable.tables.service import TableService
from witchtable.tables.setup import Setup
from witchtable.web.access.meters import Caller
from witchtable.web.access.settings import Access
from witchtable.web.app import create_app
from witchtable.web.site import Site


class MemoryStore:
    """As much of a store as one player needs."""

    def __init__(self):
        self.tables = {}

    async def save(self, new):
        table_id = new.id or max(self.tables, default=0) + 1
        entries = list(self.tables[table_id].entries) if new.id else []
        entries += [row.body for row in new.added]
        for row in new.amended:
            entries[row.place] = row.body
        facts = (new.version + 1, new.game, new.rules, new.options, new.setup, new.summary, 0)
        self.tables[table_id] = StoredTable(TableRow(table_id, new.code, *facts), entries, {})
        return table_id

    async def find(self, code):
        rows = await self.rows(())
        return next((Found(row.id, code, row.version) for row in rows if row.code == code), None)

    async def read(self, table_id, even_deleted=False):
        return self.tables[table_id]

    async def rows(self, key_hashes, deleted=False):
        return [each.row for each in self.tables.values() if bool(each.row.deleted) == deleted]

    async def mark_deleted(self, table_id, code, at=None):
        stored = self.tables[table_id]
        self.tables[table_id] = replace(stored, row=replace(stored.row, deleted=at))

    async def bring_back(self, table_id, code):
        await self.mark_deleted(table_id, code, at=None)

    async def delete(self, table_id, code):
        del self.tables[table_id]

    async def profiles(self, key_hashes):
        return {}


async def story(ask, code):
    await ask("POST", f"/api/tables/{code}/actions", do="paragraph", id="a", seat=0, text=TEXT)
    assert (await ask("GET", f"/api/tables/{code}/search?q=mill")).json()
    assert TEXT in (await ask("GET", f"/api/tables/{code}/export?as=markdown")).text


async def cards(ask, code):
    path = f"/api/tables/{code}"
    for number in itertools.count():
        await asyncio.sleep(0)
        if (table := (await ask("GET", path)).json())["over"]:
            break
        if (sight := table["sights"][0])["prompt"]:
            move = (await ask("GET", f"{path}/hint?seat=1")).json()["move"]
            answer = {"do": "move", "move": move, "id": str(number), "turn": sight["turn"]}
            await ask("POST", f"{path}/actions", **answer)
    while not (await ask("GET", f"{path}/review")).json()["review"]:
        await asyncio.sleep(0)


TEXT = "The mill was dark."


async def main(game):
    service = TableService(MemoryStore(), InPlace())
    app, key = create_app(service, Site(), Access()), new_key()

    async def counted(scope, receive, send):
        await app({**scope, "state": {"caller": Caller(None, "")}}, receive, send)

    http = httpx.AsyncClient(transport=httpx.ASGITransport(counted), base_url="http://localhost")

    async def ask(method, path, **body):
        keys = {"authorization": f"Bearer {key}", "cookie": f"witchtable={key}"}
        answer = await http.request(method, path, json=body or None, headers=keys)
        assert answer.is_success, answer.text
        return answer

    async with app.lifespan():
        wanted = {"game": game, "seat": int(game == "covens"), "start": True, "pace": "instant"}
        code = (await ask("POST", "/api/tables", **wanted)).json()["code"]
        await (story if game == "shroud" else cards)(ask, code)
        service.in_memory.clear()  # so that what follows comes from the store
        for path in ("/", f"/t/{code}", "/puzzles", "/puzzles/3"):
            await ask("GET", path)
        print((await ask("GET", f"/api/tables/{code}")).json()["history"][-1]["text"])


if __name__ == "__main__":
    threading.Thread.start = os.fork = os.posix_spawn = None
    Setup.rng = lambda _, purpose: random.Random(purpose)
    asyncio.run(main(sys.argv[1]))
    print([name for name in sys.argv[2:] if name in sys.modules])
