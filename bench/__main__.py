import importlib
import sys

BENCHMARKS = ("decisions", "replay", "startup", "story", "balance")

if __name__ == "__main__":
    names = sys.argv[1:] or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is named {min(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    met = []
    for name in names:
        benchmark = importlib.import_module(f"bench.{name}")
        print(f"\n{name}: {benchmark.__doc__}")
        met.append(benchmark.run())
        print("  target met" if met[-1] else "  TARGET MISSED")
    sys.exit(not all(met))
