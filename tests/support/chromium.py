"""Finding a Chromium for the browser tests. Run as a module, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MISSING = "no Chromium was found. Install one, or name it in WITCHTABLE_CHROMIUM."


def find(playwright):
    own = playwright.chromium.executable_path
    candidates = (os.environ.get("WITCHTABLE_CHROMIUM"), *map(shutil.which, NAMES), own)
    return next((path for path in candidates if path and Path(path).exists()), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            print("Fetching a browser for the tests...", flush=True)
            fetch = [sys.executable, "-m", "playwright", "install", "chromium"]
            subprocess.run(fetch, capture_output=True, check=False)
        if not find(playwright):
            print(f"The tests in tests/browser will be skipped: {MISSING}")
