"""What a benchmark suite works with: running and measuring commands, and printing Markdown.

A suite is a file in suites/ with a function `run(bench: Bench) -> None`.
"""

import contextlib
import json
import math
import os
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Word = str | Path | int | float


class BenchError(Exception):
    """A wrong verdict, or a command that broke. It ends the suite and fails the benchmark."""


@dataclass(frozen=True)
class Run:
    """One command, measured."""

    seconds: float
    megabytes: float
    status: int
    stdout: str
    stderr: str
    #: False if it was stopped at its time limit or, for `Bench.check`, left a verdict unknown.
    finished: bool

    @property
    def results(self) -> list[dict[str, Any]]:
        """The verdicts of a run of `Bench.check`."""
        return list(json.loads(self.stdout)["results"])

    @property
    def states(self) -> int:
        return sum(int(result["states"]) for result in self.results)

    @property
    def time_cell(self) -> str:
        time_taken = duration(self.seconds)
        return time_taken if self.finished else f"no answer in {time_taken}"

    @property
    def memory_cell(self) -> str:
        return f"{self.megabytes:,.1f} MB" if self.megabytes else "-"


@dataclass
class Bench:
    parley: Path
    #: A folder for the suite's own files, removed afterwards.
    scratch: Path
    #: Asks for small sizes: enough to see that the suite works.
    quick: bool
    #: Measures processor time, which a busy machine disturbs less than it does wall time.
    cpu_time: bool

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path

    def run(self, command: Sequence[Word], timeout: float = 60, repeats: int = 3) -> Run:
        """Runs the command in the scratch folder, and keeps its best time.

        It is not repeated after a timeout, nor once the runs have taken ten seconds in all.
        """
        words = [str(word) for word in command]
        # A child of Python starts with Python's peak memory as its own; GNU time's is tiny.
        peak = self.scratch / "run.peak"
        best = self._run_once(["time", "--quiet", "-f", "%M", "-o", str(peak), *words], timeout)
        if not best.finished:
            return best
        best = replace(best, megabytes=int(peak.read_text()) / 1024)
        spent = best.seconds
        for _ in range(0 if self.quick else repeats - 1):
            if spent > 10:
                break
            seconds = self._run_once(words, timeout).seconds
            spent += seconds
            best = replace(best, seconds=min(best.seconds, seconds))
        return best

    def check(self, file: Path, *options: Word, timeout: float = 60, repeats: int = 3) -> Run:
        """Measures `parley check`. Every assertion must hold, or else be unknown."""
        command: list[Word] = [self.parley, "check", file, "--format=json", "--timeout", timeout]
        run = self.run([*command, *options], 2 * timeout + 5, repeats)
        if not run.finished or run.status == 3:
            return replace(run, finished=False)
        if run.status not in (0, 1, 2):
            raise BenchError(f"{file.name}: parley ended with status {run.status}: {run.stderr}")
        for diagnostic in json.loads(run.stdout)["diagnostics"]:
            if diagnostic["severity"] == "error":
                raise BenchError(f"{file.name}:{diagnostic['line']}: {diagnostic['message']}")
        if not run.results:
            raise BenchError(f"{file.name} has no assertion, so nothing was measured")
        return run

    def _run_once(self, command: list[str], timeout: float) -> Run:
        out, err = self.scratch / "run.out", self.scratch / "run.err"
        with out.open("wb") as stdout, err.open("wb") as stderr:
            start = time.perf_counter()
            child = subprocess.Popen(command, cwd=self.scratch, stdin=subprocess.DEVNULL,
                                     stdout=stdout, stderr=stderr, start_new_session=True)
            alarm = threading.Timer(timeout, _kill_group, [child.pid])
            alarm.start()
            try:
                _, status, usage = os.wait4(child.pid, 0)
                wall = time.perf_counter() - start
            finally:
                alarm.cancel()
                _kill_group(child.pid)
        child.returncode = os.waitstatus_to_exitcode(status)
        finished = wall < timeout
        seconds = usage.ru_utime + usage.ru_stime if self.cpu_time and finished else wall
        return Run(seconds, 0, child.returncode, out.read_text(errors="replace"),
                   err.read_text(errors="replace"), finished)


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def grow(measure: Callable[[int], Run], most: int, limit: float) -> dict[int, Run]:
    """Measures ever larger sizes from 2, and gives the runs that take under `limit` seconds.

    A run that passes the limit costs much and tells little. So once runs are slow, each size is
    chosen to stay under it even if time grows exponentially, and half the limit is near enough.
    """
    runs: dict[int, Run] = {}
    last, size = 0, 2
    while last < size:
        run = measure(size)
        if not run.finished or run.seconds >= limit:
            break
        runs[size] = run
        if run.seconds > limit / 2:
            break
        # A quick run is mostly start-up, and says nothing of the rate.
        step = size // 4 + 1
        if last and run.seconds > max(limit / 200, runs[last].seconds):
            rate = math.log(run.seconds / runs[last].seconds) / (size - last)
            step = min(size, int(math.log(0.8 * limit / run.seconds) / rate))
        last, size = size, min(most, size + step)
    return runs


def landmarks(runs: dict[int, Run]) -> list[int]:
    """The sizes worth a row: the largest under a tenth of a second, under a second, and of all."""
    return sorted({max((size for size, run in runs.items() if run.seconds < seconds),
                       default=min(runs)) for seconds in (0.1, 1, math.inf)} if runs else [])


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.1f} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.1f}x"


def geometric_mean(ratios: Iterable[float]) -> float:
    return statistics.geometric_mean(ratios)


def table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, with the first column to the left and the others to the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell).replace("|", "\\|")
              for cell in row] for row in [headers, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n### {title}\n")
    for first, *others in cells:
        line = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        print(f"| {' | '.join(line)} |")
    print(flush=True)


def goal(met: bool, text: str) -> None:
    """Says whether a stated goal was met. A miss is a finding, and does not fail the benchmark."""
    print(f"- {'Met' if met else '**Missed**'}: {text}", flush=True)
