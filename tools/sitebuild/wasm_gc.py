"""Pyodide must keep off wasm-gc in WebKit. `hosts/device/static/webkit.js` says why."""

import subprocess
import sys
from pathlib import Path

import witchtable
from tools.sitebuild.fetching import HERE, program

IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Safari/605.1.15"
)
_GUARD = Path(witchtable.__file__).parent / "hosts/device/static/webkit.js"


def uses_wasm_gc(pyodide: Path, user_agent: str) -> bool:
    """Whether the Pyodide in that folder tries it, in a worker of that browser."""
    command = [program("node"), HERE / "wasm_gc.mjs", pyodide, _GUARD, user_agent]
    return int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout) > 0


def check_fallback(pyodide: Path) -> None:
    if uses_wasm_gc(pyodide, IPAD):
        sys.exit("This Pyodide uses wasm-gc on an iPad, which crashes it. See docs/publishing.md.")
