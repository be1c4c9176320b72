"""`parley fmt`: how time and memory grow with the file."""

from harness import Bench, BenchError, goal, table, times


def many_charts(count: int) -> str:
    return "".join(f"chart C{i} {{  // number {i}\nloop{{A->B:m({i});\nopt {{B does x;}}}}}}\n"
                   for i in range(count // 2))


def one_line(count: int) -> str:
    return "chart C { " + "A->B:m; /* c */ " * count + "}"


def long_formula(count: int) -> str:
    return "formula F = true" + "\n and x<y // why" * count + "\n;"


FILES = [("charts", many_charts), ("one long line", one_line), ("one long formula", long_formula)]


def run(bench: Bench) -> None:
    size = 1_000 if bench.quick else 200_000
    rows = []
    steepest = 0.0
    for title, make_text in FILES:
        small, large = (
            bench.run([bench.parley, "fmt", "--check", bench.write("a.parley", make_text(count))])
            for count in (size // 10, size))
        if small.status != 1 or large.status != 1:
            raise BenchError(f"the file with {title} was not laid out: {large.stderr[:200]}")
        steepest = max(steepest, large.seconds / small.seconds)
        rows.append([title, size, large.time_cell, times(large.seconds / small.seconds),
                     large.memory_cell])
    table("Formatting", ["file", "statements or terms", "time", "against a tenth", "memory"], rows)
    goal(steepest <= 12, "ten times the input costs at most twelve times the time")
