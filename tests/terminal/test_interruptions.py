"""These run a real process, because signals and encodings live there."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "witchtable", "play", "shroud", "--seed", "3"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_whatever_was_shown_is_saved(store, name, status):
    with subprocess.Popen(COMMAND, text=True, **PIPES) as process:
        process.stdin.write("1\n1\n1\nwrite\nThe last words.\n.\n")
        process.stdin.flush()
        lines = iter(process.stdout)
        assert any("The last words." in line for line in lines)
        assert any("Put the story away" in line for line in lines)
        process.send_signal(getattr(signal, name))
        assert process.wait() == status
        assert process.stderr.read().strip() == ""
    assert store.read(1).replay().story(0)[-1] == "The last words."


def test_a_terminal_without_unicode_still_plays():
    typed = b"1\n1\n1\nwrite\nna\xefve \xff\n.\nlook\n"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(COMMAND, input=typed, capture_output=True, env=environment, check=True)
    assert done.stdout.isascii()
    assert b"saved. To go on" in done.stdout


def test_a_terminal_without_unicode_shows_the_nearest_letters():
    typed = "1\n1\n1\nwrite\n\u201cZoë\u201d\u2014月\u2026\n.\n".encode()
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(COMMAND, input=typed, capture_output=True, env=environment, check=True)
    assert b'"Zoe"-?...' in done.stdout


def test_ctrl_c_keeps_a_half_typed_paragraph(store):
    pytest.importorskip("readline")
    keyboard, terminal = pytest.importorskip("pty").openpty()

    def type_until(keys, expected):
        os.write(keyboard, keys)
        shown = b""
        while expected not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 4096)

    with subprocess.Popen(COMMAND, stdin=terminal, stdout=terminal) as process:
        try:
            type_until(b"", b"> ")
            type_until(b"write\n", b"> ")
            type_until(b"She never fini", b"fini")
            time.sleep(0.5)  # readline notices a signal only once it is waiting for the next key
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    assert store.read(1).replay().story(0) == ["She never fini"]
