"""the static site opens, and answers taps, so many times sooner than the last release's did."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.support import engines
from tests.support.site import BASE, FileHost
from tools.bench.browsers import SLOWED, Line, new_browser
from tools.sitebuild.assembling import build
from tools.sitebuild.fetching import ROOT
from witchtable.core.registry import NAMES

LAST_RELEASE = "e7ca3c7"
RUNS, MOVES, LOOKING_SECONDS = 3, 60, 2
WAYS_IN = {"a town": ["Play as a town"], "a story": ["Begin a story", "Roll a witch and begin"]}
TIMES_SOONER = {
    **{
        f"reopened {where} as {way}: {what}": times
        for where in ("there", "at home")
        for way in WAYS_IN
        for what, times in (("readable", 5), ("a move", 2))
    },
    "first visit as a town: a move": 1.5,
    "first visit as a story: a move": 1.5,
    "95% of taps, cards": 2,
    "95% of taps, story": 2,
    "long story opens, from its file": 5,
    "long story opens, again": 5,
}
_LONG_STORY = (
    "from bench.story import *; print(long_story(lambda _, rolls: rolls >= ROLLS).record())"
)
# A frame is shown once its scripts have run, and so takes typing from then on.
_SHOWN_AT = """(async () => {
    const inner = document.querySelector("iframe").contentWindow.performance;
    const [{ domContentLoadedEventEnd }] = inner.getEntriesByType("navigation");
    return inner.timeOrigin + domContentLoadedEventEnd - performance.timeOrigin;
})"""
# The last release's player reads it from the outer page, if it looks between two pages.
_NAME_THE_BASE = "(async (base) => (document.documentElement.dataset.base = base))"
_MOVE_HERE = "moveHere: () => move().then(() => performance.now())"  # which that player lacks
_OPEN_WHEN_IDLE = """(async (code) => {
    const frames = () => [...document.querySelectorAll("iframe")];
    await fetch(`${location.pathname}healthz`);
    await new Promise((wake) => setTimeout(wake, 2000));
    const [[old], start] = [frames(), performance.now()];
    await outerPage.assign(`${location.pathname}t/${code}`);
    while (frames().includes(old)) await new Promise(requestAnimationFrame);
    return start;
})"""


class Release(NamedTuple):
    site: Path
    player: Path
    """The script that knows its controls."""

    def script(self, name: str) -> str:
        text = self.player.read_text("utf-8")
        if "moveHere" not in text:
            text = text.replace("\nreturn {", f"\nreturn {{ {_MOVE_HERE},")
        return f"(() => {{ {text} }})().{name}"


TODAY = Release(ROOT / "build/site", Path(__file__).with_suffix(".js"))
_OLD = ROOT / "build" / LAST_RELEASE
BEFORE = Release(_OLD / "build/site", _OLD / "bench/device.js")


def build_last_release() -> str:
    """Returns a long story that it wrote, which both releases can open."""
    if not (_OLD / "story.json").exists():
        archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(_OLD, filter="data")
        env = os.environ | {"PYTHONPATH": str(_OLD / "src")}
        subprocess.check_call([sys.executable, "-m", "sitebuild"], cwd=_OLD, env=env)
        story = subprocess.check_output([sys.executable, "-c", _LONG_STORY], cwd=_OLD, env=env)
        (_OLD / "story.json").write_bytes(story)
    return (_OLD / "story.json").read_text("utf-8")


def measure(engine: str, release: Release, record: str | None) -> Iterator[tuple[str, float]]:
    """With a record, it goes on from starting the app to playing it."""
    for way, taps in WAYS_IN.items():
        with new_browser(engine) as browser:

            def play(name: str, *values: object) -> object:
                return browser.run(release.script(name), *values)

            line = Line()
            with FileHost(release.site, line.carry) as host:
                browser.open(url := f"{host.url}/")
                home, moved = play("firstVisit", *taps)
                if release is TODAY:  # the last one fetched its bots only for a card game
                    play("fetched")
            yield "first visit: the home page", home
            yield f"first visit as {way}: a move", moved
            table = browser.run("(async () => location.href)")
            for where, address, steps in (("there", table, "moveHere"), ("at home", url, "playOn")):
                play("asked")  # so that no bot's pause is counted in what follows
                time.sleep(LOOKING_SECONDS)
                browser.open(address)
                yield f"reopened {where} as {way}: a move", play(steps)
                yield f"reopened {where} as {way}: readable", browser.run(_SHOWN_AT)
            if not record or way != "a town":
                continue
            browser.run(_NAME_THE_BASE, BASE)
            yield "downloaded, kB", line.carried / 1e3
            yield from (("another page", each) for each in play("pages", 3))
            for kind, name in (("cards", "card"), ("story", "story"), ("beside bots", "busy")):
                times = play(f"{name}Moves", MOVES)
                yield f"95% of taps, {kind}", statistics.quantiles(times, n=20)[-1]
            code = play("keepStory", record)["code"]
            for when in ("from its file", "again"):
                browser.open(url)
                asked = browser.run(_OPEN_WHEN_IDLE, code)
                yield f"long story opens, {when}", browser.run(_SHOWN_AT) - asked
                play("asked")
                time.sleep(LOOKING_SECONDS)
            browser.open(url)
            yield from (("long story's move", each) for each in play("longStory", code, 10)[1:])


def report(engine: str, record: str) -> bool:
    """Only Chromium at full speed is compared with the last release, taking turns with it."""
    releases, runs = ((BEFORE, TODAY), RUNS) if engine == "chromium" else ((TODAY,), 1)
    found: dict[str, dict[Release, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in range(runs):
        for release in releases:
            for name, value in measure(engine, release, None if run else record):
                found[name][release].append(value)
    print(f"  {engine}: medians in ms, {f'{LAST_RELEASE} and then ' * (runs > 1)}today")
    is_met = True
    for name, values in found.items():
        medians = [statistics.median(values[release]) for release in releases]
        sooner, target = medians[0] / medians[-1], TIMES_SOONER.get(name, 0)
        verdict = f"{sooner:5.1f} times" + f", short of {target}" * (sooner < target)
        figures = "".join(f"{each:>9,.0f}" for each in medians)
        print(f"    {name:<40}{figures}  {verdict * (runs > 1)}", flush=True)
        is_met &= sooner >= target
    return is_met


def run() -> bool:
    build(TODAY.site, NAMES)
    record = build_last_release()
    others = [engine for engine in engines.PROGRAMS if not engines.missing(engine)]
    return {each: report(each, record) for each in ("chromium", SLOWED, *others)}["chromium"]


if __name__ == "__main__":  # for one engine, and the site that was last built
    report(sys.argv[1], build_last_release())
