"""`witchtable --help` answers in under 0.3 s."""

import statistics
import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path

TARGET_SECONDS = 0.3


def run() -> bool:
    command = [Path(sys.executable).with_name("witchtable"), "--help"]
    ask = partial(subprocess.run, command, check=True, capture_output=True)
    times = timeit.repeat(ask, number=1, repeat=20)
    print(f"  median {statistics.median(times):.3f} s, slowest {max(times):.3f} s of {len(times)}")
    return statistics.median(times) < TARGET_SECONDS
