"""Runs every naive twin on fresh seeds, and prints how many models each has compared."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The seconds of processor time after which one model is given up.
PATIENCE = 3
# A batch that takes longer than this many seconds is taken to hang.
LONGEST_BATCH = 1800
# gtest's record of one test.
Record = dict[str, Any]


@dataclass
class Twin:
    program: Path
    test: str
    # Twins check that their models were varied, so no batch is smaller than their usual run.
    usual_seeds: int
    started: int = 0
    compared: int = 0
    left_out: int = 0
    too_slow: int = 0
    failed: int = 0
    seconds: float = 0

    @property
    def name(self) -> str:
        return f"{self.program.name.removesuffix('-tests')}/{self.test}"

    def count(self, seeds: int, record: Record) -> None:
        left_out, too_slow = int(record.get("left_out", 0)), int(record.get("too_slow", 0))
        self.compared += seeds - left_out - too_slow
        self.left_out += left_out
        self.too_slow += too_slow
        self.failed += len(record.get("failures", []))
        self.seconds += float(record["time"].removesuffix("s"))


def run_tests(program: Path, tests: str, seeds: str) -> tuple[list[Record], str]:
    """Gives the records and the output. There are no records after a crash."""
    with tempfile.TemporaryDirectory(prefix="parley-trust-") as scratch:
        report = Path(scratch) / "report.json"
        command = [str(program), f"--gtest_filter={tests}", f"--gtest_output=json:{report}"]
        environment = os.environ | {"PARLEY_SEEDS": seeds, "PARLEY_PATIENCE": str(PATIENCE)}
        try:
            output = subprocess.run(command, cwd=scratch, env=environment, text=True,
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                    timeout=LONGEST_BATCH).stdout
        except subprocess.TimeoutExpired as hang:
            return [], str(hang)
        suites = json.loads(report.read_text())["testsuites"] if report.exists() else []
    return [record for suite in suites for record in suite["testsuite"]], output


def find_twins(program: Path) -> list[Twin]:
    """A twin is a test that asks for seeds. To find them, all are run with none."""
    records, output = run_tests(program, "*", "0:0")
    if not records:
        sys.exit(f"{program} did not run to its end:\n{output}")
    return [Twin(program, f"{record['classname']}.{record['name']}", int(record["usual_seeds"]))
            for record in records if "usual_seeds" in record]


def run_batch(twin: Twin, first: int, count: int) -> None:
    seeds = f"{first}:{count}"
    records, output = run_tests(twin.program, twin.test, seeds)
    if records:
        twin.count(count, records[0])
    else:
        twin.failed += 1
    if not records or "failures" in records[0]:
        print(f"PARLEY_SEEDS={seeds} {twin.program} --gtest_filter={twin.test}\n{output}",
              flush=True)
    for line in re.findall(r"seed \d+ is too slow", output):
        print(f"{twin.name}: {line}", flush=True)


def run_twins(twins: list[Twin], options: argparse.Namespace) -> None:
    """The twin that has had the least time goes next, so a run cut short has tried them all."""
    deadline = time.monotonic() + options.minutes * 60
    running: dict[Future[None], Twin] = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        while time.monotonic() < deadline:
            idle = [twin for twin in twins if twin not in running.values()
                    and twin.started < options.count and not twin.failed]
            for twin in sorted(idle, key=lambda twin: twin.seconds)[:options.jobs - len(running)]:
                # Batches grow until they take about five seconds.
                fitting = int(twin.started * min(1, 5 / max(twin.seconds, 0.001)))
                count = max(twin.usual_seeds, min(fitting, options.count - twin.started))
                running[pool.submit(run_batch, twin, options.first + twin.started, count)] = twin
                twin.started += count
            if not running:
                break
            for batch in wait(running, return_when=FIRST_COMPLETED).done:
                del running[batch]
                batch.result()


def print_table(twins: list[Twin]) -> None:
    columns = ["compared", "left_out", "too_slow", "failed"]
    rows = [(twin.name, [getattr(twin, column) for column in columns]) for twin in twins]
    rows.append(("all", [sum(getattr(twin, column) for twin in twins) for column in columns]))
    width = max(len(name) for name, _ in rows)
    print(f"{'twin':{width}}" + "".join(f"{column.replace('_', ' '):>11}" for column in columns))
    for name, counts in rows:
        print(f"{name:{width}}" + "".join(f"{count:>11,}" for count in counts))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev trust", description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=1000, metavar="COUNT",
                        help="the least number of seeds for each twin (default: 1000)")
    parser.add_argument("--first", type=int, default=random.randrange(10**6, 10**12),
                        metavar="SEED", help="the first seed (default: a random one)")
    parser.add_argument("--only", default="", metavar="REGEX",
                        help="run the twins whose names match")
    parser.add_argument("--minutes", type=float, default=float("inf"),
                        help="start nothing new after this long")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(),
                        help="how many twins run at once (default: one for each core)")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()

    twins = [twin for program in sorted(options.programs.resolve().glob("*-tests"))
             for twin in find_twins(program) if re.search(options.only, twin.name)]
    if not twins:
        parser.error("no twin matches")
    print(f"{len(twins)} twins, with seeds from {options.first}", flush=True)
    run_twins(twins, options)
    print_table(twins)
    return int(any(twin.failed for twin in twins))


if __name__ == "__main__":
    sys.exit(main())
