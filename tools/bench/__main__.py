import importlib
import os
import sys

BENCHMARKS = (
    *("decisions", "replay", "startup", "story", "merging", "neighbours", "first_move", "device"),
    *("thinking", "balance", "habits", "league", "strangers", "company", "soak", "outside"),
    *("calibration", "throughput", "latency", "memory", "scaling", "capacity", "rooms", "features"),
)

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # times are for one core
    names = sys.argv[1:] or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is named {min(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    met = []
    for name in names:
        benchmark = importlib.import_module(f"tools.bench.{name}")
        print(f"\n{name}: {benchmark.__doc__}")
        met.append(benchmark.run())
        print("  target met" if met[-1] else "  TARGET MISSED")
    sys.exit(not all(met))
