"""Products of views: deciding their bounds and other checks, and building their graphs."""

import random
from collections.abc import Callable

from harness import Bench, Run, goal, grow, landmarks, table

PROCESSES = 6
LIMIT = 10


def header(views: int) -> str:
    names = ", ".join(f"ask{view}, tell{view}" for view in range(views))
    return f"channels per_message;\nprocess P[{PROCESSES}];\nmessage {names};\naction sync;\n"


def session(view: int, nodes: int, body: Callable[[random.Random, int], str]) -> str:
    """A ring of phases of ten nodes, with random jumps inside each and an action between them."""
    dice = random.Random(view)
    lines = []
    for node in range(nodes):
        phase, place = divmod(node, 10)
        targets = {(node + 1) % nodes}
        if place < 9 and dice.random() < 0.4:
            targets.add(10 * phase + dice.randrange(9))
        text = body(dice, phase) if place < 9 else "P[0] does sync;"
        lines += [f"  node N{node} {{ {text} }}"]
        lines += [f"  N{node} -> N{target};" for target in sorted(targets)]
    lines += ["  start -> N0;", f"  N{nodes - 1} -> end;"]
    return f"graph V{view} {{\n" + "\n".join(lines) + "\n}\n"


def call(view: int, dice: random.Random, burst: int = 1) -> str:
    """P[0] asks another process, which may ask a third before it answers."""
    one, two = dice.sample(range(1, PROCESSES), 2)
    inner = f"P[{one}] -> P[{two}] : ask{view}; P[{two}] -> P[{one}] : tell{view}; "
    return (f"P[0] -> P[{one}] : ask{view}; " * burst + inner * (dice.random() < 0.5)
            + f"P[{one}] -> P[0] : tell{view};")


def woven(views: list[str]) -> str:
    whole = "V0"
    for view in range(1, len(views)):
        whole = f"product({whole}, V{view})"
    return f"{header(len(views))}{''.join(views)}let Whole = {whole};\n"


def calls(nodes: int, burst: int = 1) -> str:
    def view(index: int) -> str:
        return session(index, nodes, lambda dice, _: call(index, dice, dice.randint(1, burst)))
    return woven([view(0), view(1)])


def bursts(nodes: int) -> str:
    return calls(nodes, 3)


def arrows(nodes: int) -> str:
    """Nothing is acknowledged, so the product has no bound."""
    def view(index: int) -> str:
        def body(dice: random.Random, _: int) -> str:
            sender, receiver = dice.sample(range(PROCESSES), 2)
            return f"P[{sender}] -> P[{receiver}] : ask{index};"
        return session(index, nodes, body)
    return woven([view(0), view(1)])


def streams(nodes: int) -> str:
    """The first view streams to P[5] without end, and the second never talks to P[5]."""
    def first(dice: random.Random, _: int) -> str:
        other = f"P[{dice.randrange(4)}]"
        return f"loop {{ P[4] -> P[5] : ask0; }} P[4] -> {other} : ask0; {other} -> P[4] : tell0;"

    def second(dice: random.Random, _: int) -> str:
        one, two = dice.sample(range(5), 2)
        return f"P[{one}] -> P[{two}] : ask1; P[{two}] -> P[{one}] : tell1;"
    return woven([session(0, nodes, first), session(1, nodes, second)])


def tours(nodes: int) -> str:
    """In each node a token goes from P[0] through three other processes and back."""
    def view(index: int) -> str:
        def body(dice: random.Random, _: int) -> str:
            stops = [0, *dice.sample(range(1, PROCESSES), 3), 0]
            return " ".join(f"P[{a}] -> P[{b}] : ask{index};" for a, b in zip(stops, stops[1:]))
        return session(index, nodes, body)
    return woven([view(0), view(1)])


def triangles(nodes: int) -> str:
    """Any process may begin a node, so several nodes of each view run at once."""
    def view(index: int) -> str:
        def body(dice: random.Random, _: int) -> str:
            a, b = dice.sample(range(1, PROCESSES), 2)
            return (f"P[{a}] -> P[0] : ask{index}; P[0] -> P[{b}] : ask{index}; "
                    f"P[{b}] -> P[{a}] : tell{index};")
        return session(index, nodes, body)
    return woven([view(0), view(1)])


def turns(count: int) -> str:
    """Many views, each of which streams when the last one lets it."""
    views = [f"chart V{view} {{ loop {{ P[0] does begin({view}); "
             f"loop {{ P[0] -> P[1] : ask{view}; }} P[0] -> P[1] : ask{view}; "
             f"P[1] -> P[0] : tell{view}; P[0] does finish({view}); }} }}\n"
             for view in range(count - 1)]
    views.append(f"chart V{count - 1} {{ loop {{ choice for i in 0..{count - 2} "
                 "{ P[0] does begin(i); P[0] does finish(i); } } }\n")
    return f"action begin(i: 0..{count}), finish(i: 0..{count});\n" + woven(views)


Family = Callable[[int], str]
BOUNDED = "exists_bounded(Whole)"
NEVER = "never(Whole, (.* [P[0] sends _ to P[1]] [not P[1] receives _]*))"
SATISFIES = ("satisfies(Whole, forall x in [P[1] receives _ from P[0]]: "
             "exists y in [P[0] does sync]: x < y)")
INCLUDED = "included(Whole, product(V0, Looser))"
LOOSER = "chart Looser { choice { V1; } or { P[0] does sync; } }\n"
#: Needs all of the product's graph, but for triangles, where a few scenarios show the failure.
ON_GRAPH = "not local_choice(Whole)"

AT_FIFTY: list[tuple[Family, str]] = [
    (calls, BOUNDED), (bursts, BOUNDED), (tours, BOUNDED), (streams, BOUNDED),
    (triangles, BOUNDED), (arrows, f"not {BOUNDED}"),
    (triangles, NEVER), (arrows, NEVER), (triangles, SATISFIES), (triangles, INCLUDED),
    (triangles, "not race_free(Whole)"), (calls, ON_GRAPH), (bursts, ON_GRAPH), (tours, ON_GRAPH),
    (triangles, ON_GRAPH),
]
#: The family, the claim, what its size is a multiple of, and the largest size to try.
GROWING: list[tuple[Family, str, int, int]] = [
    (triangles, BOUNDED, 10, 40_000), (triangles, NEVER, 10, 40_000), (calls, ON_GRAPH, 10, 40_000),
    (turns, BOUNDED, 1, 512),
]


def measure(bench: Bench, family: Family, size: int, claim: str) -> Run:
    text = family(size) + (LOOSER if claim == INCLUDED else "")
    file = bench.write("product.parley", f"{text}assert {claim};\n")
    quiet = ["non-local-choice", "divergence", "not-cooperative", "unused"]
    return bench.check(file, *(f"-Wno-{code}" for code in quiet), timeout=LIMIT, repeats=1)


def row(family: Family, claim: str, size: int, run: Run) -> list[object]:
    result = run.results[0] if run.finished else {}
    return [family.__name__, claim.partition("(")[0], size, result.get("value", "-"),
            result.get("states", "-"), run.time_cell, run.memory_cell]


def growth(bench: Bench, family: Family, claim: str, unit: int, most: int) -> list[list[object]]:
    runs = grow(lambda units: measure(bench, family, units * unit, claim),
                4 if bench.quick else most // unit, LIMIT)
    return [row(family, claim, units * unit, runs[units]) for units in landmarks(runs)]


def run(bench: Bench) -> None:
    headers = ["views", "check", "N", "least bound", "states", "time", "memory"]
    runs = [measure(bench, family, 50, claim) for family, claim in AT_FIFTY]
    table(f"Two views of N = 50 nodes on {PROCESSES} processes", headers,
          [row(family, claim, 50, each) for (family, claim), each in zip(AT_FIFTY, runs)])
    goal(all(each.finished and each.seconds < 1 for each in runs), "each is under a second")

    table(f"Up to the largest N tried that takes under {LIMIT} s: N views for turns, and "
          "otherwise two views of N nodes", headers,
          [line for entry in GROWING for line in growth(bench, *entry)])
