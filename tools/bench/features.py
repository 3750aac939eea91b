"""a feature takes under 1 s, or 2.5 s on the site or as a command, and a review under 10 s."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from websockets.sync.client import connect

import witchtable
from tests.support.server import Person, RunningServer
from tests.support.site import BASE, FileHost
from tools.bench.browsers import new_browser
from tools.bench.merging import changed
from tools.bench.odd_games import card_games, stories
from tools.bench.story import cookie
from tools.sitebuild.assembling import build
from tools.sitebuild.fetching import ROOT
from witchtable.core.registry import NAMES
from witchtable.games.shroud.rules.moves import Roll

MOST_SECONDS = {"server": 1.0, "site": 2.5, "command": 2.5, "library": 1.0}
MOST_FOR_A_REVIEW = 10.0
TABLES = 300
FOR_SLOWER_WAYS = ("short", "long", "crowd")
"""The only inputs that the site and the commands get, to keep the run short."""
FORMS = ("markdown", "html", "lonelog", "obsidian")
# A path that begins with no slash is under the table's own part of the API.
STORY_READS = {
    "open from the record": "/t/{code}",
    "open again": "/t/{code}",
    "an earlier page": "/t/{code}?at=30",
    "search": "search?q=what+moon",
    "name offers": "names?q=ka",
    "someone new": "someone-new?card=HJ",
    "an entry's page": "subjects/0",
    "the book": "/t/{code}/read",
    **{f"export as {form}": f"export?as={form}" for form in FORMS},
    "the record": "record",
}
_ROLL = msgspec.to_builtins(Roll(0, drive=None, skill=False, specialty=False, fuel=0, wager=0))
_LINKS = [" ".join(f"[[{who} {n}]]" for n in range(300)) for who in ("Villager", "Soldier")]
STORY_ACTS: dict[str, dict[str, Any]] = {
    "save a paragraph": {"do": "paragraph", "seat": 0, "text": "*Run*", "id": "a"},
    "save it again": {"do": "paragraph", "seat": 0, "text": "*Ran*", "id": "a", "was": ["*Run*"]},
    "link someone new": {"do": "paragraph", "seat": 0, "text": "[[Nell Vos]] came.", "id": "b"},
    "roll": {"do": "move", "move": _ROLL, "id": "c", "turn": None},
    "undo": {"do": "undo", "id": "d", "turn": None},
    "rename": {"do": "amend", "place": 0, "move": {"do": "character", "name": "Ilse Marrow"}},
    "merge characters": {"do": "merge_entries", "place": 1, "into": 2},
    "paste 300 links": {"do": "paragraph", "seat": 0, "text": _LINKS[0], "id": "e"},
    "replace them": {"do": "paragraph", "seat": 0, "text": _LINKS[1], "id": "e", "was": _LINKS[:1]},
}
CARD_READS = {
    "open a card table": "/t/{code}",
    "its history": "?since=0",
    "a hint": "hint?seat=0",
    "odds": "odds?seat=0",
    "a closer look": "inspection",
    "the look back": "steps",
}
REVIEW_READS = {
    "the review's page": "/t/{code}/review",
    "its findings": "review/findings",
    "its last frames": "review/frames?first={last}",
    "its steps, as a town": "review/steps?eyes=1",
}
PAGES = {"puzzles": "/puzzles", "a puzzle": "/puzzles/40", "the rules": "/rules/covens"}
STORY_COMMANDS = {"replay": "replay", "resume": "resume"} | {
    f"export as {form}": f"export --as {form} -o out" for form in FORMS
}
CARD_COMMANDS = {"replay a card game": "replay", "review": "review"}
COMMANDS = {
    "start a card game": "play covens --as hunter",
    "start a story": "play shroud",
    "simulate 100 card games": "simulate covens --games 100 --seed 1 --jobs 1",
    "simulate stories": "simulate shroud --stories 30 --seed 1 --jobs 1",
}
_FETCH = """(async (url, body) => {
    const answer = await fetch(url, body === null ? {} : { method: "POST", body });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`${url}: ${text}`);
    return text.startsWith("<") ? "" : text;
})"""
_RUNNING = """(async () => {
    const { dataset } = document.documentElement;
    while (!("running" in dataset)) await new Promise(requestAnimationFrame);
})"""
_VISIT = """(async (url) => {
    const page = () => document.querySelector("iframe:not(.arriving, [inert])")?.contentDocument;
    const old = page();
    await outerPage.assign(url);
    while (page() === old || page()?.body?.dataset.live !== "on") {
        await new Promise(requestAnimationFrame);
    }
})"""

Work = Iterator[tuple[str, str, Callable[[], object]]]
"""Each feature, with the name of its input. The work is done before the next is asked for."""
Games = dict[str, witchtable.Game]


class Server:
    def __init__(self, stack: contextlib.ExitStack, folder: Path) -> None:
        self._server = stack.enter_context(RunningServer(folder / "server.db"))
        self._person = Person(stack.enter_context(self._server.client(connection="close")))

    def restart(self) -> None:
        self._server.stop()
        self._server.start()

    def ask(self, path: str, body: str | None = None) -> str:
        headers = cookie(self._person) | {"authorization": f"Bearer {self._person.key}"}
        method = "GET" if body is None else "POST"
        answer = self._person.http.request(method, path, content=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.text

    @contextlib.contextmanager
    def watching(self, code: str) -> Iterator[Callable[[], object]]:
        """Gives a way to wait until the table's open page has been drawn again."""
        url = f"ws://127.0.0.1:{self._server.port}/t/{code}/live"
        with connect(url, additional_headers=cookie(self._person), max_size=None) as socket:
            socket.recv()
            yield partial(socket.recv, timeout=60)


class Site:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._host = stack.enter_context(FileHost(ROOT / "build/site"))
        self._browser = stack.enter_context(new_browser("chromium"))
        self.restart()

    def restart(self) -> None:
        self._browser.open(f"{self._host.url}/")
        self._browser.run(_RUNNING)

    def ask(self, path: str, body: str | None = None) -> str:
        return str(self._browser.run(_FETCH, BASE + path, body))

    @contextlib.contextmanager
    def watching(self, code: str) -> Iterator[Callable[[], object]]:
        self._browser.run(_VISIT, f"{BASE}/t/{code}")
        yield partial(self.ask, "/healthz")  # which waits its turn behind the drawing


class Tour:
    """The requests that both hosts are sent. A room's guests send the same ones."""

    def __init__(self, host: Server | Site) -> None:
        self._host = host

    def all(self, stories: Games, cards: Games) -> Work:
        codes: dict[str, str] = {}
        for shape, game in stories.items():
            yield "upload a story", shape, partial(self._keep, codes, shape, game.record())
        self._host.restart()
        self._warm_up(stories["short"], cards["short"])
        for shape, code in codes.items():
            yield from self._reads(shape, STORY_READS, code)
            yield from self._acts(shape, STORY_ACTS, code)
            file = changed(self._host.ask(f"/api/tables/{code}/record"), "there", 10).decode()
            yield "merge a file", shape, partial(self._host.ask, "/api/backup", file)
        for shape, game in cards.items():
            yield from self._card_game(shape, game)
        yield from self._reads("", PAGES, "")
        for game, lesson in (("covens", "hunter"), ("shroud", "story")):
            yield "a lesson", game, partial(self._open, game=game, lesson=lesson)
        yield from self._everything()

    def _post(self, path: str, **body: object) -> Any:
        return json.loads(self._host.ask(path, json.dumps(body)))

    def _keep(self, codes: dict[str, str], shape: str, record: str) -> None:
        codes[shape] = json.loads(self._host.ask("/api/stories", record))["code"]

    def _open(self, **settings: object) -> str:
        code: str = self._post("/api/tables", pace="instant", **settings)["code"]
        self._host.ask(f"/t/{code}")
        return code

    def _warm_up(self, story: witchtable.Game, cards: witchtable.Game) -> None:
        """So that imports, templates and the start of workers are charged to no feature."""
        code = json.loads(self._host.ask("/api/stories", story.record()))["code"]
        for _, _, work in chain(self._reads("", STORY_READS, code), self._card_game("", cards)):
            work()

    def _reads(self, shape: str, paths: dict[str, str], code: str, last: int = 0) -> Work:
        for name, path in paths.items():
            under = "" if path[0] == "/" else f"/api/tables/{code}{'/' * (path[0] != '?')}"
            yield name, shape, partial(self._host.ask, under + path.format(code=code, last=last))

    def _sight(self, code: str) -> Any:
        return json.loads(self._host.ask(f"/api/tables/{code}?since=9999999"))["sights"][0]

    def _acts(self, shape: str, actions: dict[str, dict[str, Any]], code: str) -> Work:
        with self._host.watching(code) as redrawn:

            def act(action: dict[str, Any]) -> None:
                self._post(f"/api/tables/{code}/actions", **action)
                redrawn()

            for name, action in actions.items():
                turn = {"turn": self._sight(code)["turn"]} if "turn" in action else {}
                yield name, shape, partial(act, action | turn)

    def _card_game(self, shape: str, game: witchtable.Game) -> Work:
        code = json.loads(self._host.ask("/api/reviews", game.record()))["code"]
        found: dict[str, Any] = {}

        def review() -> None:
            while not found.get("review"):
                found.update(json.loads(self._host.ask(f"/api/tables/{code}/review")))
                time.sleep(0.02)

        yield "review", shape, review
        yield from self._reads(shape, REVIEW_READS, code, len(found["review"]["steps"]) - 10)
        hunts = [each["place"] for each in found["review"]["hunts"]]
        wanted = {"position": hunts[-2], "seat": 0, "pace": "instant"}
        code = self._post(f"/api/tables/{code}/play-on", **wanted)["code"]
        yield from self._reads(shape, CARD_READS, code)
        move = {"do": "move", "move": self._sight(code)["moves"][0], "id": "a", "turn": None}
        yield from self._acts(shape, {"a card move": move}, code)

    def _everything(self) -> Work:
        file = json.loads(self._host.ask("/api/backup"))
        yield "back up", "all those", partial(self._host.ask, "/api/backup")
        yield "restore", "all those", partial(self._host.ask, "/api/backup", json.dumps(file))
        small = [each for each in file["tables"] if len(each["record"]["moves"]) < 200]
        file["tables"] = [small[n % len(small)] | {"id": f"t{n}"} for n in range(TABLES)]
        for each in file["tables"]:
            each["record"] = each["record"] | {"id": each["id"]}
        shape = f"{TABLES} tables"
        yield "restore", shape, partial(self._host.ask, "/api/backup", json.dumps(file))
        yield "the home page", shape, partial(self._host.ask, "/")
        yield "back up", shape, partial(self._host.ask, "/api/backup")


def commands(folder: Path, stories: Games, cards: Games) -> Work:
    def command(line: str, *more: str) -> None:
        words = [sys.executable, "-m", "witchtable", *line.split(), *more]
        if words[3] in ("play", "resume"):
            words += ["--database", "saves.db"]
        subprocess.run(words, cwd=folder, input=b"", capture_output=True, check=True)

    for games, lines in ((stories, STORY_COMMANDS), (cards, CARD_COMMANDS)):
        for shape, game in games.items():
            game.save(folder / "game.json")
            for name, line in lines.items():
                yield name, shape, partial(command, line, "game.json")
    for name, line in COMMANDS.items():
        yield name, "", partial(command, line)


def library(games: Games) -> Work:
    for shape, game in games.items():
        yield "loads", shape, partial(witchtable.loads, game.record())
        yield "story", shape, partial(game.story, 0)
        yield "record", shape, game.record


def report(way_in: str, work: Work) -> bool:
    """Prints each feature's time with its first input, which is small, and with its slowest."""
    times: dict[str, dict[str, float]] = defaultdict(dict)
    for name, shape, do in work:
        start = time.perf_counter()
        do()
        times[name][shape] = time.perf_counter() - start
    print(f"  {way_in}: ms with the first input, and with the slowest")
    all_met = True
    for name, each in times.items():
        first, slowest = next(iter(each)), max(each, key=each.__getitem__)
        is_met = each[slowest] < (MOST_FOR_A_REVIEW if name == "review" else MOST_SECONDS[way_in])
        figures = "".join(f"{each[shape] * 1e3:>8,.0f}" for shape in (first, slowest))
        print(f"    {name:<24}{figures}  {slowest}{'' if is_met else ' (missed)'}")
        all_met &= is_met
    return all_met


def measure(way_in: str, told: Games, cards: Games) -> bool:
    if way_in in ("site", "command"):
        told = {shape: told[shape] for shape in FOR_SLOWER_WAYS}
        cards = {"short": cards["short"]}
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if way_in == "library":
            return report(way_in, library(told | {f"cards, {it}": cards[it] for it in cards}))
        if way_in == "command":
            return report(way_in, commands(folder, told, cards))
        host = Site(stack) if way_in == "site" else Server(stack, folder)
        return report(way_in, Tour(host).all(told, cards))


def run() -> bool:
    build(ROOT / "build/site", NAMES)
    told, cards = stories(), card_games()
    met = [measure(way_in, told, cards) for way_in in MOST_SECONDS]
    return all(met)


if __name__ == "__main__":  # for one way in, and the site that was last built
    measure(sys.argv[1], stories(), card_games())
