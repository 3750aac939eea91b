import argparse
import subprocess
import sys
import tempfile

TARGETS = ("records", "spells", "backups", "words", "api")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=150, help="for each; 150 by default")
    wanted = parser.parse_args()
    if unknown := set(wanted.names) - set(TARGETS):
        parser.error(f"No fuzzer is named {min(unknown)}. There are: {', '.join(TARGETS)}.")
    failed = []
    for name in wanted.names or TARGETS:
        folder = tempfile.mkdtemp(prefix=f"witchtable-fuzz-{name}-")
        print(f"\n{name}: for {wanted.seconds} seconds, with its files in {folder}", flush=True)
        # Each in a process of its own, because libFuzzer ends the one that it runs in.
        if subprocess.call(
            [sys.executable, "-m", f"tools.fuzz.{name}", folder, str(wanted.seconds)]
        ):
            failed.append(name)
    sys.exit(f"Faults were found by: {', '.join(failed)}." if failed else 0)
