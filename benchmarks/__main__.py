"""Runs every `bench_NAME.py` in this folder, or those named. Each has `rows()`, yielding `Row`s."""

import argparse
from importlib import import_module
from pathlib import Path

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(unknown)}; choose from {', '.join(NAMES)}")
    for name in names:
        for row in import_module(f"benchmarks.bench_{name}").rows():
            print(row, flush=True)
