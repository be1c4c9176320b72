"""How soon the language server answers after an edit in a long file."""

import statistics
import time
from collections.abc import Callable

from editor import Editor, Json, position_of
from harness import Bench, BenchError, duration, goal, table, times

HEAD = "process Client, Server, Store;\nmessage Request(n: 0..3), Reply, Query, Row;\n"


def chart(number: int) -> str:
    return f"""chart Exchange{number} {{
  Client -> Server : Request({number % 4});
  choice {{
    Server -> Store : Query;
    Store -> Server : Row;
  }} or {{
    Server -> Client : Reply;
  }}
  Server -> Client : Reply;
}}
"""


def system(number: int) -> str:
    return f"""system Service{number} {{
  process Client {{
    for n in 0..3 {{ send Request(n) to Server; receive Reply from Server; }}
  }}
  process Server {{
    var seen: 0..3 = 0;
    loop {{ receive Request(let n) from Client; seen = n;
           send Reply to Client; }}
  }}
}}
"""


def long_chart(lines: int) -> str:
    exchange = "  Client -> Server : Request(1);\n  Server -> Client : Reply;\n"
    return f"chart Long {{\n{exchange * (lines // 2)}}}\n"


FILES: list[tuple[str, Callable[[int], str]]] = [
    ("many charts", lambda lines: "".join(map(chart, range(lines // 10)))),
    ("one chart", long_chart),
    ("many systems", lambda lines: "".join(map(system, range(lines // 10)))),
]


def measure(editor: Editor, uri: str, rounds: int) -> list[float]:
    """Misspells a name in the middle and mends it. Gives the median time from the edit to its
    diagnostics, to a completion, and to the end of the default checks."""
    text = editor.texts[uri]
    place = position_of(text, text.index("Reply", len(text) // 2))
    after = {**place, "character": place["character"] + 1}

    def edit(end: Json, replacement: str, errors: int) -> float:
        start = time.perf_counter()
        editor.change(uri, [{"range": {"start": place, "end": end}, "text": replacement}])
        found = editor.wait_for(
            lambda each: each.get("params", {}).get("version") == editor.versions[uri])
        if sum(each["severity"] == 1 for each in found["params"]["diagnostics"]) != errors:
            raise BenchError("the diagnostics do not follow the edit")
        return start

    to_diagnostics, to_completion, to_checked = [], [], []
    for _ in range(rounds):
        start = edit(place, "x", errors=1)
        to_diagnostics.append(time.perf_counter() - start)
        editor.request("completion", uri, position=after)
        to_completion.append(time.perf_counter() - start)
        start = edit(after, "", errors=0)
        to_diagnostics.append(time.perf_counter() - start)
        editor.verdicts(uri)
        to_checked.append(time.perf_counter() - start)
    return [statistics.median(each) for each in (to_diagnostics, to_completion, to_checked)]


def run(bench: Bench) -> None:
    lines = 500 if bench.quick else 5_000
    rows = []
    slowest = steepest = 0.0
    for title, make_text in FILES:
        file = bench.write("long.parley", HEAD + make_text(lines))
        check = bench.run([bench.parley, "check", file])
        if check.status != 0:
            raise BenchError(f"{title}: {check.stderr}")
        editor = Editor([bench.parley, "lsp"])
        editor.initialize(bench.scratch)
        editor.open(file.as_uri(), file.read_text())
        editor.verdicts(file.as_uri())
        seconds = measure(editor, file.as_uri(), 2 if bench.quick else 15)
        editor.quit()
        slowest, steepest = max(slowest, seconds[0]), max(steepest, seconds[0] / check.seconds)
        rows.append([title, check.time_cell, duration(seconds[0]),
                     times(seconds[0] / check.seconds), *map(duration, seconds[1:])])
    table(f"From an edit in a file of {lines:,} lines (wall time)",
          ["file", "parley check", "diagnostics", "against check", "completion", "default checks"],
          rows)
    goal(steepest <= 1, "diagnostics follow an edit within the time of one check")
    goal(slowest <= 0.05, "diagnostics follow an edit within 50 ms")
