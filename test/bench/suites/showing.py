"""parley show: how its time and its output grow with the object."""

from collections.abc import Callable
from dataclasses import replace

from harness import Bench, BenchError, Run, goal, grow, table, times
from suites.graphs import choices_in_loop, long_chart, long_ring, many_processes

LIMIT = 10


def tangle(nodes: int) -> str:
    return many_processes(4, nodes)


#: The name, the model of a size, what is shown, and the largest size.
FAMILIES: list[tuple[str, Callable[[int], str], str, int]] = [
    ("long chart", long_chart, "G", 100_000),
    ("long ring", long_ring, "G", 50_000),
    ("choices in a loop", choices_in_loop, "G", 20_000),
    ("choices in a loop", choices_in_loop, "projection(G)", 20_000),
    ("choices in a loop", choices_in_loop, "scenarios(projection(G), 1)", 10_000),
    ("ring with skips", tangle, "G", 50_000),
    ("ring with skips", tangle, "projection(G)", 500),
]
#: The name, the model of a size, and what is shown.
GROWING: list[tuple[str, Callable[[int], str], str]] = [
    ("choices in a loop", choices_in_loop, "scenarios(projection(G), 1)"),
    ("ring with skips", tangle, "projection(G)"),
]


def largest_row(bench: Bench, name: str, model: Callable[[int], str], shown: str) -> list[object]:
    unit = 100

    def measure(units: int) -> Run:
        file = bench.write("g.parley", model(units * unit))
        run = bench.run([bench.parley, "show", file, shown], LIMIT, repeats=1)
        return replace(run, finished=run.finished and run.status == 0)

    runs = grow(measure, 4 if bench.quick else 1_000, LIMIT)
    if not runs:
        raise BenchError(f"{shown} of the smallest {name} was not shown")
    units, run = max(runs.items())
    return [name, f"`{shown}`", units * unit, run.time_cell, run.memory_cell,
            run.stdout.count("\n")]


def run(bench: Bench) -> None:
    rows = []
    is_linear = True
    for name, model, shown, largest in FAMILIES:
        size = largest // 10 if bench.quick else largest
        small, large = (bench.run([bench.parley, "show", bench.write("g.parley", model(n)), shown])
                        for n in (size // 10, size))
        ratio = large.seconds / small.seconds
        is_linear &= large.finished and ratio <= 15
        rows.append([name, f"`{shown}`", size, small.time_cell, large.time_cell, times(ratio),
                     large.memory_cell, large.stdout.count("\n")])
    table("Showing ten times the input", ["model", "object", "size", "time at a tenth", "time",
                                          "ratio", "memory", "lines"], rows)
    goal(is_linear, "at most fifteen times the time")
    table(f"The largest size tried that takes under {LIMIT} s",
          ["model", "object", "size", "time", "memory", "lines"],
          [largest_row(bench, *family) for family in GROWING])
