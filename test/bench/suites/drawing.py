"""Drawing: how time and memory grow with the picture."""

from harness import Bench, BenchError, goal, table, times

HEADER = "process P, Q; message m, n;\n"


def arrows(count: int) -> str:
    return HEADER + f"chart X {{ for i in 1..{count // 2} {{ P -> Q : m; Q -> P : n; }} }}"


def crossings(count: int) -> str:
    return HEADER + (f"chart X {{ for i in 1..{count} {{ P sends m to Q; }} Q -> P : n;"
                     f" for i in 1..{count} {{ Q receives m from P; }} }}")


def fragments(count: int) -> str:
    return HEADER + (f"chart X {{ for i in 1..{count // 2} {{"
                     " loop { choice { P -> Q : m; } or { P -> Q : n; } } } }")


def lifelines(count: int) -> str:
    return HEADER + f"process W[{count}]; chart X {{ for i in W {{ P -> W[i] : m; }} }}"


def long_label(count: int) -> str:
    name = "`" + "word 单词 " * (count // 2) + "`"
    return HEADER + f"message {name}; chart X {{ P -> Q : {name}; }}"


def statements(count: int) -> str:
    return HEADER + (f"system X {{ process P {{ for i in 1..{count} {{ send m to Q; }} }}"
                     " process Q { loop { receive m from P; } } }")


PICTURES = [
    ("arrows", "out.svg", arrows),
    ("crossing messages", "out.svg", crossings),
    ("nested fragments", "out.svg", fragments),
    ("lifelines", "out.svg", lifelines),
    ("words in one label", "out.svg", long_label),
    ("statements of a system, as DOT", "out.dot", statements),
]


def run(bench: Bench) -> None:
    size = 1_000 if bench.quick else 100_000
    rows = []
    steepest = 0.0
    for title, output, make_text in PICTURES:
        runs = []
        for count in (size // 10, size):
            model = bench.write("model.parley", make_text(count))
            runs.append(bench.run([bench.parley, "draw", model, "X", "-o", output]))
            if runs[-1].status != 0:
                raise BenchError(f"{title}: {runs[-1].stderr}")
        small, large = runs
        growth = [large.seconds / small.seconds, large.megabytes / small.megabytes]
        steepest = max(steepest, *growth)
        rows.append([title, size, large.time_cell, times(growth[0]),
                     large.memory_cell, times(growth[1])])
    table("Drawing",
          ["picture", "size", "time", "against a tenth", "memory", "against a tenth"], rows)
    goal(steepest <= 12, "ten times the picture costs at most twelve times the time and memory")
