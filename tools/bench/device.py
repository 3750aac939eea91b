"""the static site starts, and answers taps, within its targets in Chromium."""

import contextlib
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import chromium, engines
from tests.support.site import FileHost
from tools.bench.story import ROLLS, long_story
from tools.sitebuild.assembling import build
from witchtable.core.registry import NAMES

BYTES_A_SECOND, ROUND_TRIP_SECONDS = 20e6 / 8, 0.02
RUNS = {"chromium": 3, "firefox": 1, "webkit": 1}
MOVES = 60
WAYS_IN = {"a town": ["Play as a town"], "a story": ["Begin a story", "Roll a witch and begin"]}
TARGETS = {
    "home page, first visit, ms": 1_000,
    "first move as a town, ms": 8_000,
    "first move as a story, ms": 8_000,
    "downloaded, MB": 12,
    "offline move as a town, ms": 3_000,
    "offline move as a story, ms": 3_000,
    "another page, ms": 300,
    "95% of taps, cards, ms": 100,
    "95% of taps, story, ms": 100,
    "95% of taps, story beside bots, ms": 100,
    "long story opens, ms": 2_000,
    "long story's move, ms": 300,
}
_PLAYER = f"(() => {{ {Path(__file__).with_suffix('.js').read_text('utf-8')} }})()"


class Line:
    """One connection's worth of speed, shared by all requests."""

    def __init__(self) -> None:
        self.carried, self._free_at, self._lock = 0, 0.0, threading.Lock()
        self._request = threading.local()

    def carry(self, size: int) -> None:
        if not hasattr(self._request, "begun"):  # each has a thread of its own
            self._request.begun = True
            time.sleep(ROUND_TRIP_SECONDS)
        with self._lock:
            self.carried += size
            # A sleep overruns, and that much may be made up.
            self._free_at = max(self._free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
            wait = self._free_at - time.monotonic()
        time.sleep(max(0, wait))


class Chromium:
    def __init__(self, stack: contextlib.ExitStack, home: Path) -> None:
        self._playwright, self._home = stack.enter_context(sync_playwright()), home
        self._context: Any = None
        stack.callback(lambda: self._context.close())

    def open(self, url: str) -> None:
        """In a browser that has just started."""
        if self._context:
            self._context.close()
        self._context = self._playwright.chromium.launch_persistent_context(
            self._home,
            executable_path=chromium.find(self._playwright),
            args=chromium.QUIET,
            viewport={"width": 360, "height": 700},
        )
        time.sleep(1)
        self._context.pages[0].goto(url, wait_until="domcontentloaded")

    def play(self, name: str, *values: object) -> Any:
        return self._context.pages[0].evaluate(f"(values) => {_PLAYER}.{name}(...values)", values)


class OtherEngine:
    def __init__(self, stack: contextlib.ExitStack, home: Path, engine: str) -> None:
        self._driver = stack.enter_context(engines.launched(engine, home))
        self._driver.set_window_size(500, 800)

    def open(self, url: str) -> None:
        self._driver.get("about:blank")
        time.sleep(2)
        self._driver.get(url)

    def play(self, name: str, *values: object) -> Any:
        """Polls for the result, since WebKit's driver can lose a script that it waits for."""
        work = f"{_PLAYER}.{name}(...arguments[0])"
        outcome = "then((value) => ({ value }), (error) => ({ error: String(error) }))"
        script = f"window.measured = null; {work}.{outcome}.then((it) => (window.measured = it));"
        self._driver.execute_script(script, values)
        waiting = WebDriverWait(self._driver, 240, poll_frequency=1)
        found = waiting.until(
            lambda driver: driver.execute_script("return window.measured || false")
        )
        if "error" in found:
            raise RuntimeError(found["error"])
        return found.get("value")


@contextlib.contextmanager
def new_browser(engine: str) -> Iterator[Chromium | OtherEngine]:
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        yield Chromium(stack, home) if engine == "chromium" else OtherEngine(stack, home, engine)


def measure(engine: str, site: Path, record: str) -> Iterator[tuple[str, float]]:
    for run in range(RUNS[engine]):
        for way, taps in WAYS_IN.items():
            with new_browser(engine) as browser:
                line = Line()
                with FileHost(site, line.carry) as host:
                    browser.open(f"{host.url}/")
                    home, moved = browser.play("firstVisit", *taps)
                    browser.play("fetched")
                yield "home page, first visit, ms", home
                yield f"first move as {way}, ms", moved
                yield "downloaded, MB", line.carried / 1e6
                browser.play("asked")  # so that no bot's pause is counted in what follows
                browser.open(f"{host.url}/")
                yield f"offline move as {way}, ms", browser.play("playOn")
                if (run, way) == (0, "a town"):
                    yield from measure_play(browser, f"{host.url}/", record)


def measure_play(
    browser: Chromium | OtherEngine, url: str, record: str
) -> Iterator[tuple[str, float]]:
    yield from (("another page, ms", each) for each in browser.play("pages", 3))
    for kind, name in (("cards", "card"), ("story", "story"), ("story beside bots", "busy")):
        times = browser.play(f"{name}Moves", MOVES)
        yield f"95% of taps, {kind}, ms", statistics.quantiles(times, n=20)[-1]
    code = browser.play("keepStory", record)["code"]
    browser.open(url)
    opened, *moves = browser.play("longStory", code, 10)
    yield "long story opens, ms", opened
    yield from (("long story's move, ms", each) for each in moves)


def report(engine: str, site: Path) -> bool:
    record = long_story(lambda _, rolls: rolls >= ROLLS).record()
    found = defaultdict(list)
    for name, value in measure(engine, site, record):
        found[name].append(value)
    print(f"  {engine}: median (least to most)")
    medians = {name: statistics.median(found[name]) for name in TARGETS}
    for name, target in TARGETS.items():
        spread = f"({min(found[name]):,.1f} to {max(found[name]):,.1f})"
        missed = f"over {target:,}" * (medians[name] > target)
        print(f"    {name:<36}{medians[name]:>9,.1f} {spread:<24}{missed}", flush=True)
    return all(medians[name] <= target for name, target in TARGETS.items())


def run() -> bool:
    with tempfile.TemporaryDirectory() as site:
        build(Path(site), NAMES)
        others = [engine for engine in engines.PROGRAMS if not engines.missing(engine)]
        return {engine: report(engine, Path(site)) for engine in ("chromium", *others)}["chromium"]


if __name__ == "__main__":  # for one engine, and the site that was last built
    report(sys.argv[1], Path("build/site").resolve())
