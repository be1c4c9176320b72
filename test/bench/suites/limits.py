"""Input past each limit of docs/limits.md: how long it takes to be refused, with 2 GB of memory.

The part at fault comes last, after as much sound text as the other limits allow.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness import Bench, BenchError, goal, table

MEGABYTE = 1 << 20
#: A little under the limits.
TOKENS = 3_400_000
NAMES = 147_000
Z120_STATEMENTS = 745_000
#: Each counts as twenty operands.
ASSIGNMENTS = 495_000
DOCUMENT = 4 * MEGABYTE - 20_000
#: Just past the limit.
DEEP = 2_001

Piece = Callable[[int], str]


@dataclass(frozen=True)
class Refusal:
    limit: str
    after: str
    suffix: str
    text: str
    #: A part of the error that the file must get.
    error: str


@dataclass(frozen=True)
class Filler:
    """Writes the sound part of a file, or a token amount of it for a quick run."""

    quick: bool

    def times(self, count: int, piece: Piece) -> str:
        return "".join(map(piece, range(min(count, 100) if self.quick else count)))

    def source(self, tokens_of_each: int, declaration: Piece) -> str:
        """As many declarations as there may be, and arrows for the tokens that are left."""
        arrows = self.times((TOKENS - NAMES * tokens_of_each) // 6, lambda _: "A -> B : m;\n")
        return f"{self.times(NAMES, declaration)}chart Rest {{ {arrows} }}\n"


def parley_sources(fill: Filler) -> Iterator[Refusal]:
    def refusal(limit: str, after: str, text: str, error: str) -> Refusal:
        names = "process A, B; message m; action x;\n"
        return Refusal(limit, after, ".parley", names + text, error)

    arrows = fill.source(0, lambda _: "")
    yield refusal("size", "spaces", " " * 64 * MEGABYTE, "64 MB")
    yield refusal("tokens", "spaces", (" " * 17 + ";") * 3_500_000, "tokens")
    yield refusal("tokens in a run", "semicolons", ";" * 2_400_000 + "a " * 1_000_001, "brace")
    yield refusal("declarations", "charts", "chart G { A -> B : m; }\n" * 150_000, "declarations")
    yield refusal("brackets", "arrows", f"{arrows}const C = {'(' * DEEP}1{')' * DEEP};", "nested")
    yield refusal("height", "arrows", f"{arrows}const C = 1{' + 1' * DEEP};", "nested")
    yield refusal("members", "arrows", f"{arrows}process Many[1000001];", "members")
    yield refusal("integer", "arrows", f"{arrows}const C = 2147483647 + 1;", "largest integer")
    inlined = "".join(f"chart R{n} {{ {'opt { ' * 1_000}R{n + 1};{' }' * 1_000} }}\n"
                      for n in range(21))
    yield refusal("inlining", "arrows", f"{arrows}{inlined}chart R21 {{ }}", "nested")

    nodes = fill.times(TOKENS // 8, lambda n: f"node n{n} {{ }} start -> n{n};\n")
    code = fill.times(ASSIGNMENTS, lambda _: "i = 1 - i;\n")
    sound = {
        "arrows": arrows,
        "unknown names": arrows.replace("A", "Unknown"),
        "nodes": f"graph G {{ {nodes} }}\n",
        "code": f"system S {{ process A {{ var i: 0..1 = 0; {code} }} }}\n",
        "charts": fill.source(10, lambda n: f"chart G{n} {{ A -> B : m; }}\n"),
        "systems": fill.source(11, lambda n: f"system S{n} {{ process A {{ do x; }} }}\n"),
        "formulas": fill.source(10, lambda n: f"formula F{n} = exists e: e < e;\n"),
        "messages": fill.source(3, lambda n: f"message m{n};\n"),
        "constants": fill.source(7, lambda n: f"const c{n} = {n} + 1;\n"),
        "assertions": fill.source(6, lambda _: "assert safe(Rest);\n"),
    }
    # The limit on operands is met first, and the one on statements nearly.
    sums = " + ".join(["i"] * 20)
    last = f"chart Last {{ for i in 1..250000 {{ opt {{ }} if {sums} < {sums} {{ }} }} }}"
    for after, text in sound.items():
        yield refusal("statements", after,
                      text + "chart Last { for i in 1..999999 { opt { } } }", "statements")
        yield refusal("operands", after, text + last, "passes the limit")


def z120_documents(fill: Filler) -> Iterator[Refusal]:
    def refusal(after: str, count: int, piece: Piece) -> Refusal:
        text = (f"msc M;\nP: instance;\n{fill.times(count, piece)}"
                "P: loop <9999999> begin; loop end;\nendmsc;\nmsc E; endmsc;")
        return Refusal("statements", f"Z.120 {after}", ".mpr", text, "unrolls")

    yield refusal("messages", TOKENS // 14,
                  lambda n: f"P: out m{n % NAMES} to Q; Q: in m{n % NAMES} from P;\n")
    yield refusal("actions", Z120_STATEMENTS, lambda n: f"action a{n % NAMES};\n")
    yield refusal("instances", Z120_STATEMENTS, lambda n: f"P{n % NAMES}: stop;\n")
    yield refusal("options", Z120_STATEMENTS // 2, lambda _: "opt begin; opt end;\n")
    yield refusal("references", Z120_STATEMENTS, lambda _: "reference E;\n")


def diagrams(fill: Filler) -> Iterator[Refusal]:
    deep = "opt\n" * DEEP

    def nested(after: str, suffix: str, text: str) -> Refusal:
        return Refusal("blocks", after, suffix, text, "nested")

    def arrows(count: int, shape: str) -> str:
        """Nearly every one is a new event."""
        return fill.times(count, lambda n: shape.format(n % 500, n // 500 + 500, n % NAMES))

    yield nested("Mermaid arrows", ".mmd",
                 "sequenceDiagram\n" + arrows(495_000, "{}->>{}: m{}\n") + deep)
    yield nested("Mermaid loops", ".mmd",
                 "sequenceDiagram\n" + fill.times(TOKENS // 4, lambda _: "loop\nend\n") + deep)
    yield nested("PlantUML arrows", ".puml", arrows(240_000, "{}->{}:m{}\n") + deep)
    entities = ", ".join(f"p{n}" for n in range(1_500))
    yield nested("mscgen arrows", ".msc", f"msc {{ {entities};\n"
                 + arrows(TOKENS // 9, 'p{} -> p{} [label="m{}"];\n') + "p0 loop p1 {" * DEEP)
    yield nested("KMC types", ".txt", f"A: {fill.times(TOKENS // 4, lambda _: 'B!m;')}{'{' * DEEP}")

    counting = "@startuml\n!$i = 0\n!while $i < 200000\n!$i = $i + 1\n!endwhile\nA -> B\n@enduml\n"
    yield Refusal("preprocessing", "other diagrams", ".puml", counting * 100, "preprocessing")
    broadcasts = f"```mscgen\nmsc {{ {entities}; {'p0 -> *;' * 300} }}\n```\n"
    yield Refusal("events", "other diagrams", ".md", broadcasts * 100, "events")

    for after, piece in [("prose", "Some *words* of prose, and a [link](a.md).\n\n"),
                         ("emphasis", "*a"), ("lists", "- a\n"),
                         ("diagrams", "```mermaid\nsequenceDiagram\nA->>B: m\n```\n")]:
        yield nested(f"Markdown {after}", ".md", fill.times(DOCUMENT // len(piece), lambda _: piece)
                     + f"\n\n```mermaid\nsequenceDiagram\n{deep}```\n")


def run(bench: Bench) -> None:
    rows = []
    slowest = 0.0
    for refusals in (parley_sources, z120_documents, diagrams):
        for refusal in refusals(Filler(bench.quick)):
            file = bench.write("refused" + refusal.suffix, refusal.text)
            result = bench.run(["prlimit", f"--as={2048 * MEGABYTE}", bench.parley, "check", file],
                               timeout=10, repeats=2)
            if result.finished and (result.status != 2 or refusal.error not in result.stderr):
                raise BenchError(f"{refusal.limit} after {refusal.after}: {result.stderr[:200]}")
            slowest = max(slowest, result.seconds)
            rows.append([refusal.limit, refusal.after, result.time_cell, result.memory_cell])
    table("Refusing input", ["limit", "after", "time", "memory"], rows)
    goal(slowest <= 1, "each is refused within a second")
