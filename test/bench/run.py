"""Runs the suites in suites/, and prints their findings as Markdown."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Bench, BenchError


def main() -> int:
    known = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[!_]*.py"))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE",
                        help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="use small sizes, and run each once")
    parser.add_argument("--cpu-time", action="store_true",
                        help="measure processor time, for a busy machine")
    parser.add_argument("--parley", type=Path, default=ROOT / "build/bin/parley",
                        help="the program to measure")
    options = parser.parse_intermixed_args()
    for name in set(options.suites) - set(known):
        parser.error(f"there is no suite '{name}'; the suites are {', '.join(known)}")

    status = 0
    for name in options.suites or known:
        print(f"\n## {name.capitalize()}", flush=True)
        with tempfile.TemporaryDirectory(prefix="parley-bench-") as scratch:
            bench = Bench(options.parley.resolve(), Path(scratch), options.quick, options.cpu_time)
            try:
                importlib.import_module(f"suites.{name}").run(bench)
            except BenchError as error:
                print(f"bench: error: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
