"""Every check and command, on a small input, a usual one, and one of ten times the usual size.

PARLEY_SWEEP=NAME runs only the cases in sweep/NAME.py.
"""

import importlib
import os

from harness import ROOT, Bench, BenchError, Run, goal, table, times
from sweep.case import Case

#: The seconds after which a run is given up.
PATIENCE = 10


def subjects() -> list[str]:
    if chosen := os.environ.get("PARLEY_SWEEP"):
        return [chosen]
    files = (ROOT / "test/bench/sweep").glob("[!_]*.py")
    return sorted(file.stem for file in files if file.stem != "case")


def measure(bench: Bench, case: Case, size: int) -> Run:
    file = bench.write("sweep" + case.suffix, case.text(size))
    if not case.command:
        return bench.check(file, timeout=PATIENCE)
    arguments = [file.name if word == "FILE" else word for word in case.command]
    result = bench.run([bench.parley, *arguments], PATIENCE)
    if result.finished and result.status != case.status:
        raise BenchError(f"{case.name} ended with status {result.status}: {result.stderr}")
    return result


def run(bench: Bench) -> None:
    too_steep = []
    for subject in subjects():
        rows = []
        for case in importlib.import_module(f"sweep.{subject}").CASES:
            least = max(2, case.usual // 10)
            sizes = [least] * 3 if bench.quick else [least, case.usual, case.usual * 10]
            small, usual, large = (measure(bench, case, size) for size in sizes)
            growth = large.seconds / usual.seconds
            if not large.finished or growth > 12:
                too_steep.append(case.name)
            rows.append([f"`{case.name}`", case.about, case.usual, small.time_cell,
                         usual.time_cell, large.time_cell, times(growth), large.memory_cell])
        table(subject.capitalize(), ["check or command", "input", "N", "N / 10", "at N", "10 N",
                                     "growth", "memory"], rows)
    goal(not too_steep, "ten times the usual input takes at most twelve times as long"
         + "".join(f"; not for `{name}`" for name in too_steep))
