"""`cunning` thinks for a median of 0.15 s at most, and under 1 s in 99% of its decisions."""

import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.site import FileHost
from tools.bench import decision_times
from tools.sitebuild.assembling import build

_RUN_PYTHON = "async (code) => (await (await import('./python.js')).python).runPython(code)"


def run() -> bool:
    return all(
        [
            _report("here", decision_times.seconds_by_role(remembering=True)),
            _report("here, caches emptied", decision_times.seconds_by_role(remembering=False)),
            _report("in Chromium", _in_the_sites_job_worker()),
        ]
    )


def _in_the_sites_job_worker() -> dict[str, list[float]]:
    code = Path(decision_times.__file__).read_text("utf-8")
    code += "import json; json.dumps(seconds_by_role(remembering=True))"
    with tempfile.TemporaryDirectory() as site:
        build(Path(site), ["covens"])
        with FileHost(Path(site)) as host, sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=chromium.find(playwright), args=chromium.QUIET
            )
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(f"{host.url}/")
            with page.expect_worker(lambda worker: "job-worker" in worker.url) as started:
                page.get_by_role("button", name="Play as a town").click()
            page.frame_locator("iframe:not(.arriving, [inert])").locator("#ask-hint").wait_for()
            seconds: dict[str, list[float]] = json.loads(started.value.evaluate(_RUN_PYTHON, code))
    return seconds


def _report(where: str, seconds_by_role: dict[str, list[float]]) -> bool:
    met = True
    for role, seconds in seconds_by_role.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
        print(
            f"  {role}, {where}: median {median:.3f} s, 99% under {slow:.3f} s, "
            f"mean {statistics.fmean(seconds):.3f} s, of {len(seconds):,} decisions"
        )
        met &= median <= 0.15 and slow < 1
    return met
