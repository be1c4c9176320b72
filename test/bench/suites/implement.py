"""`implementation` of growing graphs, one family or more for each kind of tag."""

import math
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, BenchError, Run, goal, table

LIMIT = 10
#: Inputs double until one takes a second. Then they are aimed at this many seconds, as each run
#: past the limit is wasted.
AIM = 7
NEAR_ENOUGH = 4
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


@dataclass(frozen=True)
class Family:
    text: Callable[[int], str]
    #: What the tags carry.
    tags: str
    #: An N that is quick, and at which the implementation is also proved equal to the graph.
    first: int
    #: Whether the implementation doubles with each step of N.
    is_exponential: bool = False

    def scale(self, size: int, factor: float) -> int:
        """The N whose implementation is at most `factor` times as large."""
        return size + int(math.log2(factor)) if self.is_exponential else int(size * factor)


FAMILIES = [
    Family(requests, "nothing", 1_000),
    Family(relay, "choices", 100),
    Family(local_choice, "choices and promises", 50),
    Family(checkpoints, "neighbours", 50),
    Family(crossing, "neighbours", 50),
    Family(meetings, "rounds", 10),
    Family(together, "rounds", 6, is_exponential=True),
]


def decide(bench: Bench, file: Path, claim: str) -> Run:
    return bench.check(file, "--assert", claim, timeout=LIMIT, repeats=1)


def grow(bench: Bench, family: Family) -> list[list[object]]:
    """Gives a row for each N that was tried and took under the limit."""
    rows: list[list[object]] = []
    seconds: list[float] = []

    def measure(size: int) -> bool:
        file = bench.write("graph.parley", family.text(size))
        shown = bench.run([bench.parley, "show", file, "implementation(G)"], LIMIT, repeats=1)
        if not shown.finished or "[limit]" in shown.stderr:
            return False
        if shown.status != 0:
            raise BenchError(f"{family.text.__name__} with N = {size}: {shown.stderr}")
        statements = len(re.findall(r"\b(?:send|receive) ", shown.stdout))
        rows.append([size, statements, shown.time_cell, shown.memory_cell])
        seconds.append(shown.seconds)
        return True

    size, factor = family.first, 2.0
    while measure(size) and not bench.quick and seconds[-1] < NEAR_ENOUGH:
        if len(seconds) > 1 and seconds[-1] >= 1:
            exponent = max(1, math.log(seconds[-1] / seconds[-2], factor))
            factor = (AIM / seconds[-1]) ** (1 / exponent)
        if family.scale(size, factor) == size:
            break
        size = family.scale(size, factor)
    return rows


def run(bench: Bench) -> None:
    headers = ["N", "sends and receives", "show", "memory"]
    largest: list[list[object]] = []
    proofs: list[list[object]] = []
    for family in FAMILIES:
        name = family.text.__name__
        rows = grow(bench, family)
        table(f"{name}: tags carry {family.tags}", headers, rows)
        largest += [[name, *row] for row in rows[-1:]]
        file = bench.write("graph.parley", family.text(family.first))
        proofs.append([name, family.first, decide(bench, file, EQUAL).time_cell])
    table(f"The largest tried that take under {LIMIT} s", ["family", *headers], largest)
    table("Building the implementation and proving it equal", ["family", "N", "time"], proofs)

    file = bench.write("graph.parley", local_choice(200))
    for claim in [] if bench.quick else [EQUAL, DEADLOCK_FREE]:
        proof = decide(bench, file, claim)
        goal(proof.finished, f"{claim} for a local-choice graph of 200 nodes ({proof.time_cell})")
