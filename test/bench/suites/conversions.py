"""The size and time of `scenarios`, `schedules` and `sentence` as their input grows."""

from collections.abc import Callable
from dataclasses import dataclass

from harness import Bench, BenchError, Run, table

LIMIT = 10

PIPELINE = """
process P[N];
message item;
system S {
  process P[i] {
    loop {
      if i > 0 { receive item from P[i - 1]; }
      if i < N - 1 { send item to P[i + 1]; }
    }
  }
}
"""

RING = """
process P[N];
message token;
action work;
system S {
  process P[i] {
    loop {
      if i > 0 { receive token from P[i - 1]; }
      opt { do work; }
      send token to P[(i + 1) % N];
      if i == 0 { receive token from P[N - 1]; }
    }
  }
}
"""

COUNTER = """
process P, Q;
message data, ack;
action wrap;
system S {
  process P {
    var n: 0..N - 1 = 0;
    loop { send data to Q with n; receive ack from Q; n = (n + 1) % N; }
  }
  process Q { loop { receive data from P with let n; if n == 0 { do wrap; } send ack to P; } }
}
"""

COMMIT = """
process C, W[N];
message prepare, vote(yes: bool), decide(yes: bool);
system S {
  process C {
    loop {
      var all: bool = true;
      for i in W { send prepare to W[i]; }
      for i in W { receive vote(let yes) from W[i]; all = all and yes; }
      for i in W { send decide(all) to W[i]; }
    }
  }
  process W[i] {
    loop {
      receive prepare from C;
      choice for yes in bool { send vote(yes) to C; }
      receive decide(_) from C;
    }
  }
}
"""

ANSWERED = """
process Server, Client[N];
message request, reply;
chart A { for i in Client { Client[i] -> Server : request; Server -> Client[i] : reply; } }
formula F = forall i in Client:
  (forall x in [Server receives _ from Client[i]]: exists y in [_ sends _ to Client[i]]: next(x, y))
  and (forall y in [_ sends _ to Client[i]]: exists x in [_ receives _ from Client[i]]: next(x, y))
  and (forall x in [Client[i] sends _]: exists y in [Client[i] receives _]: next(x, y));
"""


@dataclass(frozen=True)
class Family:
    name: str
    text: str
    expression: str
    #: A claim that needs the derived object `D` and is quick to decide once it is built.
    claim: str


SYSTEMS = {"pipeline of N": PIPELINE, "ring of N": RING, "N tags": COUNTER,
           "commit with N workers": COMMIT}
IDLE = "chart Idle { }"
FAMILIES = [
    *(Family(name, text, "scenarios(S, 1)", "cooperative(D)") for name, text in SYSTEMS.items()),
    Family("server with N clients", ANSWERED, "scenarios(F, 1, A)", "cooperative(D)"),
    *(Family(name, text, "schedules(S, 1)", "not disjoint(D, (()))")
      for name, text in SYSTEMS.items()),
    Family("pipeline of 4", PIPELINE.replace("N", "4"), "schedules(S, N)", "not disjoint(D, (()))"),
    *(Family(name, text + IDLE, "sentence(S)", "satisfies(Idle, D)")
      for name, text in SYSTEMS.items()),
    *(Family(name, SYSTEMS[name] + IDLE, "sentence(S, 2)", "satisfies(Idle, D)")
      for name in ["pipeline of N", "ring of N"]),
]


def largest(fits: Callable[[int], bool], most: int) -> int:
    """Doubles the size from 2 while it fits, and then halves the last step twice."""
    low, high = 0, 2
    while high <= most and fits(high):
        low, high = high, 2 * high
    for _ in range(2):
        if 0 < low < (middle := (low + high) // 2) <= most:
            low, high = (middle, high) if fits(middle) else (low, middle)
    return low


def measure(bench: Bench, family: Family) -> list[list[object]]:
    """Gives a row for the largest size under the limit, and for two smaller ones."""
    file = bench.write("model.parley", f"const N = 2;{family.text}\n"
                       f"let D = {family.expression};\nassert {family.claim};\n")
    runs: dict[int, Run] = {}

    def fits(size: int) -> bool:
        run = bench.check(file, "-D", f"N={size}", timeout=LIMIT, repeats=1)
        if run.finished and run.seconds < LIMIT:
            runs[size] = run
        return size in runs

    if not largest(fits, 4 if bench.quick else 1 << 16):
        raise BenchError(f"{family.expression} of the smallest {family.name} got no answer")
    sizes = sorted(runs)
    rows: list[list[object]] = []
    for size in sorted({sizes[0], sizes[len(sizes) // 2], sizes[-1]}):
        shown = bench.run([bench.parley, "show", file, "D", "-D", f"N={size}"], LIMIT, repeats=1)
        lines = shown.stdout.count("\n") if shown.finished and shown.status == 0 else "-"
        rows.append([family.expression, family.name, size, runs[size].states, lines,
                     runs[size].time_cell, runs[size].memory_cell])
    return rows


def run(bench: Bench) -> None:
    table(f"Conversions, up to the largest N found that takes under {LIMIT} s",
          ["conversion", "input", "N", "states", "lines shown", "time", "memory"],
          [row for family in FAMILIES for row in measure(bench, family)])
