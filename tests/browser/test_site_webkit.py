"""WebKit is kept off wasm-gc, which crashes some iPhones and iPads as Python loads."""

import shutil

import pytest

from tools.sitebuild.fetching import fetched
from tools.sitebuild.wasm_gc import IPAD, check_fallback, uses_wasm_gc

CHROME_ON_AN_IPAD = IPAD.replace("Version/18.3", "CriOS/133")
CHROME = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Chrome/133.0.0.0 Safari/537.36"
)


@pytest.fixture
def pyodide(site):
    return fetched() / "package"


@pytest.mark.parametrize(("agent", "uses"), [(CHROME_ON_AN_IPAD, False), (CHROME, True)])
def test_only_webkit_is_kept_on_the_fallback(pyodide, agent, uses):
    assert uses_wasm_gc(pyodide, agent) == uses


@pytest.mark.parametrize("script", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_the_build_refuses_a_pyodide_that_has_lost_either_guard(pyodide, tmp_path, script):
    unguarded = shutil.copytree(pyodide, tmp_path / "package")
    source = (pyodide / script).read_bytes()
    (unguarded / script).write_bytes(source.replace(b"/iPad|iPhone|iPod/", b"/^$/"))
    with pytest.raises(SystemExit, match="uses wasm-gc on an iPad"):
        check_fallback(unguarded)


def test_a_worker_on_an_ipad_runs_the_app_on_the_fallback(new_device):
    page = new_device(user_agent=IPAD).start_story()
    marker = """async () => {
        const { python } = await import(new URL("python.js", location));
        return typeof (await python)._module.error;
    }"""
    assert page.in_worker(marker) == "symbol"  # with wasm-gc, it is a struct
