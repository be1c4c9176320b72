"""`implementation` of growing graphs, one family or more for each kind of tag."""

import random
import re
from collections.abc import Callable
from pathlib import Path

from harness import Bench, BenchError, Run, goal, table

LIMIT = 10
EQUAL = "equal(implementation(G), G)"
DEADLOCK_FREE = "deadlock_free(implementation(G))"


def graph(processes: int, bodies: list[str], edges: list[str]) -> str:
    nodes = [f"node n{index} {{ {body} }}" for index, body in enumerate(bodies)]
    lines = "\n  ".join([*nodes, *(f"{edge};" for edge in edges)])
    return f"process P[{processes}];\nmessage a, b, c;\ngraph G {{\n  {lines}\n}}\n"


def requests(size: int) -> str:
    """Each node is a request with its answer, so the plain projection is enough."""
    bodies = [f"P[0] -> P[1] : {'abc'[node % 3]}; P[1] -> P[0] : a;" for node in range(size)]
    edges = [f"n{node} -> n{node + 1} -> n{node}" for node in range(size - 1)]
    return graph(2, bodies, ["start -> n0", *edges, "n0 -> end"])


def local_choice(size: int, processes: int = 6) -> str:
    """Each node spreads from one process, and one of those it reaches chooses the next."""
    dice = random.Random(size)
    leaders, bodies = [0], []
    for _ in range(size):
        reached, arrows = [leaders[-1]], []
        for _ in range(3):
            sender = dice.choice(reached)
            reached.append((sender + dice.randrange(1, processes)) % processes)
            arrows.append(f"P[{sender}] -> P[{reached[-1]}] : {dice.choice('abc')};")
        bodies.append(" ".join(arrows))
        leaders.append(reached[-1])
    names = [*(f"n{node}" for node in range(size)), "end"]
    led_by = [[name for name, leader in zip(names, leaders, strict=True) if leader == process]
              for process in range(processes)]
    edges = [f"n{node} -> {names[node + 1]}, {dice.choice(led_by[leaders[node + 1]])}"
             for node in range(size)]
    return graph(processes, bodies, ["start -> n0", *edges])


def relay(size: int) -> str:
    """A choice goes down a line of processes, and only the last message shows it."""
    line = " ".join(f"P[{process}] -> P[{process + 1}] : c;" for process in range(1, size))
    bodies = [f"P[0] -> P[1] : {name}; {line} P[{size}] -> P[{size + 1}] : {name};"
              for name in "ab"]
    return graph(size + 2, bodies, ["start -> n0, n1", "n0 -> n0, n1, end", "n1 -> n0, n1, end"])


def crossing(size: int) -> str:
    """In each node either of two processes may speak, so their messages could cross."""
    either = "choice { P[0] -> P[1] : a; } or { P[1] -> P[0] : b; }"
    edges = [f"n{node} -> n{node + 1}" for node in range(size - 1)]
    return graph(2, [f"loop {{ {either} }} P[0] -> P[1] : c;"] * size,
                 ["start -> n0", *edges, f"n{size - 1} -> end"])


def together(size: int) -> str:
    """Two pairs that never meet make the same choices, so each must remember them all."""
    both = " or ".join(f"{{ P[0] -> P[1] : {name}; P[2] -> P[3] : {name}; }}" for name in "ab")
    return graph(4, [f"choice {both} " * size], ["start -> n0 -> end"])


def meetings(size: int, choices: int = 3) -> str:
    """The pairs meet after every few choices, and then compare what they chose."""
    both = " or ".join(f"{{ P[0] -> P[1] : {name}; P[2] -> P[3] : {name}; }}" for name in "ab")
    edges = [f"n{node} -> n{(node + 1) % size}" for node in range(size)]
    bodies = [f"choice {both} " * choices + "P[1] -> P[2] : c;"] * size
    return graph(4, bodies, ["start -> n0 -> end", *edges])


def checkpoints(size: int) -> str:
    """The pairs meet after each choice."""
    return meetings(size, 1)


#: What the tags carry, the graph for N, and the sizes to try.
FAMILIES: list[tuple[str, Callable[[int], str], list[int]]] = [
    ("nothing", requests, [10, 100, 1_000, 10_000, 50_000, 100_000]),
    ("choices", relay, [10, 100, 500, 1_000, 2_000]),
    ("choices and promises", local_choice, [10, 50, 200, 500, 1_000, 2_000, 5_000]),
    ("neighbours", checkpoints, [2, 10, 100, 500, 1_000, 2_000, 5_000]),
    ("neighbours", crossing, [2, 10, 100, 500, 1_000, 2_000]),
    ("rounds", meetings, [2, 10, 100, 500, 1_000, 2_000]),
    ("rounds", together, [3, 6, 9, 11, 12, 13, 14]),
]


def decide(bench: Bench, file: Path, claim: str) -> Run:
    return bench.check(file, "--assert", claim, timeout=LIMIT)


def grow(bench: Bench, tags: str, family: Callable[[int], str], sizes: list[int]) -> list[object]:
    """Prints the family's table, and gives the row of its largest N that is in time."""
    rows: list[list[object]] = []
    for size in sizes:
        file = bench.write("graph.parley", family(size))
        shown = bench.run([bench.parley, "show", file, "implementation(G)"], LIMIT)
        if not shown.finished:
            break
        if shown.status != 0:
            raise BenchError(f"{family.__name__} with N = {size}: {shown.stderr}")
        statements = len(re.findall(r"\b(?:send|receive) ", shown.stdout))
        rows.append([size, statements, shown.time_cell, shown.memory_cell,
                     decide(bench, file, EQUAL).time_cell])
    table(f"{family.__name__}: tags carry {tags}",
          ["N", "sends and receives", "show", "memory", "build and prove equal"], rows)
    return [family.__name__, *rows[-1][:3]]


def run(bench: Bench) -> None:
    largest = [grow(bench, tags, family, sizes[:2] if bench.quick else sizes)
               for tags, family, sizes in FAMILIES]
    table(f"The largest tried that take under {LIMIT} s",
          ["family", "N", "sends and receives", "show"], largest)
    file = bench.write("graph.parley", local_choice(200))
    for claim in [] if bench.quick else [EQUAL, DEADLOCK_FREE]:
        proof = decide(bench, file, claim)
        goal(proof.finished, f"{claim} for a local-choice graph of 200 nodes ({proof.time_cell})")
