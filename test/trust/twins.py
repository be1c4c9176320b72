"""Compares every decider with its naive twins on fresh seeds, and prints the counts."""

import argparse
import contextlib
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

from deciders import TWINS_OF

# A batch that takes longer than this many seconds is taken to hang.
LONGEST_BATCH = 1800
# gtest's record of one test.
Record = dict[str, Any]


@dataclass
class Twin:
    program: Path
    test: str
    # The size of its first batch.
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

    @property
    def burden(self) -> float:
        """Kept even among the twins, this gives one that is twice as slow half the time."""
        return self.seconds * self.seconds / max(self.compared, 1)

    def count(self, seeds: int, record: Record) -> None:
        left_out, too_slow = int(record.get("left_out", 0)), int(record.get("too_slow", 0))
        self.compared += seeds - left_out - too_slow
        self.left_out += left_out
        self.too_slow += too_slow
        self.failed += len(record.get("failures", []))
        self.seconds += float(record["time"].removesuffix("s"))


@dataclass
class Group:
    """The twins whose models count towards one total."""

    name: str
    twins: list[Twin]

    def total(self, column: str) -> int:
        return sum(getattr(twin, column) for twin in self.twins)


def run_tests(program: Path, tests: str, seeds: str, patience: int) -> tuple[list[Record], str]:
    """Gives the records and the output. There are no records after a crash."""
    with tempfile.TemporaryDirectory(prefix="parley-trust-") as scratch:
        report = Path(scratch) / "report.json"
        command = [str(program), f"--gtest_filter={tests}", f"--gtest_output=json:{report}"]
        environment = os.environ | {"PARLEY_SEEDS": seeds, "PARLEY_PATIENCE": str(patience)}
        try:
            output = subprocess.run(command, cwd=scratch, env=environment, text=True,
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                    timeout=LONGEST_BATCH,
                                    # So that Ctrl-C lets the batch finish, and be counted.
                                    start_new_session=True).stdout
        except subprocess.TimeoutExpired as hang:
            return [], str(hang)
        suites = json.loads(report.read_text())["testsuites"] if report.exists() else []
    return [record for suite in suites for record in suite["testsuite"]], output


def find_twins(program: Path) -> list[Twin]:
    """A twin is a test that asks for seeds. To find them, all are run with none."""
    records, output = run_tests(program, "*", "0:0", 0)
    if not records:
        sys.exit(f"{program} did not run to its end:\n{output}")
    return [Twin(program, f"{record['classname']}.{record['name']}", int(record["usual_seeds"]))
            for record in records if "usual_seeds" in record]


def group_twins(twins: list[Twin]) -> list[Group]:
    groups = [Group(decider, [twin for twin in twins if re.search(pattern, twin.name)])
              for decider, pattern in TWINS_OF.items()]
    for group in groups:
        if not group.twins:
            sys.exit(f"{group.name} has no twin")
    return groups


def run_batch(twin: Twin, first: int, count: int, options: argparse.Namespace) -> None:
    seeds = f"{first}:{count}"
    records, output = run_tests(twin.program, twin.test, seeds, options.patience)
    if records:
        twin.count(count, records[0])
    else:
        twin.failed += 1
    if not records or "failures" in records[0]:
        print(f"PARLEY_SEEDS={seeds} {twin.program} --gtest_filter={twin.test}\n{output}",
              flush=True)
    if options.list_slow:
        for line in re.findall(r"seed \d+ is too slow", output):
            print(f"{twin.name}: {line}", flush=True)


def batch_size(twin: Twin, wanted: int) -> int:
    """Batches grow until they take about five seconds."""
    fitting = int(twin.started * min(1, 5 / max(twin.seconds, 0.001)))
    return max(twin.usual_seeds, min(fitting, wanted))


def run_twins(groups: list[Group], options: argparse.Namespace) -> None:
    """The twins take turns, so a run cut short has tried them all."""
    deadline = time.monotonic() + options.minutes * 60
    running: dict[Future[None], Twin] = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        while time.monotonic() < deadline:
            idle = {twin.name: twin for group in groups
                    if group.total("compared") < options.count for twin in group.twins
                    if twin not in running.values() and not twin.failed}
            queue = sorted(idle.values(), key=lambda twin: twin.burden)
            for twin in queue[:options.jobs - len(running)]:
                count = batch_size(twin, options.count - twin.compared)
                first = options.first + twin.started
                running[pool.submit(run_batch, twin, first, count, options)] = twin
                twin.started += count
            if not running:
                break
            for batch in wait(running, return_when=FIRST_COMPLETED).done:
                del running[batch]
                batch.result()


def print_table(groups: list[Group]) -> None:
    columns = ["compared", "left_out", "too_slow", "failed"]
    # A twin that judges several deciders counts once in the sum.
    twins = {twin.name: twin for group in groups for twin in group.twins}
    rows = [*groups, Group("all models", list(twins.values()))]
    width = max(len(row.name) for row in rows)
    print(" " * width + "".join(f"{column.replace('_', ' '):>11}" for column in columns))
    for row in rows:
        print(f"{row.name:{width}}" + "".join(f"{row.total(column):>11,}" for column in columns))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev trust", description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=1000, metavar="COUNT",
                        help="the least number of models for each decider (default: 1000)")
    parser.add_argument("--each-twin", action="store_true",
                        help="count for each twin instead; this includes the laws, and the twins "
                        "of what is no decider")
    parser.add_argument("--only", default="", metavar="REGEX",
                        help="run the rows of the table whose names match")
    parser.add_argument("--first", type=int, default=random.randrange(10**6, 10**12),
                        metavar="SEED", help="the first seed (default: a random one)")
    parser.add_argument("--minutes", type=float, default=float("inf"),
                        help="start nothing new after this long")
    parser.add_argument("--patience", type=int, default=3000, metavar="MS",
                        help="give a model up after this much processor time (default: 3000)")
    parser.add_argument("--list-slow", action="store_true",
                        help="print the seeds of the models that are given up")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(),
                        help="how many twins run at once (default: one for each core)")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    twins = [twin for program in sorted(options.programs.resolve().glob("*-tests"))
             for twin in find_twins(program)]
    singles = [Group(twin.name, [twin]) for twin in twins]
    groups = singles if options.each_twin else group_twins(twins)
    groups = [group for group in groups if re.search(options.only, group.name)]
    if not groups:
        sys.exit(f"nothing matches '{options.only}'")
    print(f"seeds from {options.first}", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        run_twins(groups, options)
    print_table(groups)
    return int(any(twin.failed for twin in twins))


if __name__ == "__main__":
    sys.exit(main())
