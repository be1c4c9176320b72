"""The size and time of `scenarios`, `schedules` and `sentence` as their input grows."""

from dataclasses import dataclass

from harness import Bench, BenchError, grow, landmarks, table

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


IDLE = "chart Idle { }"
FAMILIES = [
    Family("pipeline of N", PIPELINE, "scenarios(S, 1)", "cooperative(D)"),
    Family("commit with N workers", COMMIT, "scenarios(S, 1)", "cooperative(D)"),
    Family("server with N clients", ANSWERED, "scenarios(F, 1, A)", "cooperative(D)"),
    Family("pipeline of N", PIPELINE, "schedules(S, 1)", "not disjoint(D, (()))"),
    Family("ring of N", RING + IDLE, "sentence(S)", "satisfies(Idle, D)"),
    Family("ring of N", RING + IDLE, "sentence(S, 2)", "satisfies(Idle, D)"),
]


def measure(bench: Bench, family: Family) -> list[list[object]]:
    file = bench.write("model.parley", f"const N = 2;{family.text}\n"
                       f"let D = {family.expression};\nassert {family.claim};\n")
    runs = grow(lambda size: bench.check(file, "-D", f"N={size}", timeout=LIMIT, repeats=1),
                4 if bench.quick else 1 << 16, LIMIT)
    if not runs:
        raise BenchError(f"{family.expression} of the smallest {family.name} got no answer")

    def lines_shown(size: int) -> object:
        """Showing does the conversion again, so it is left out where that is slow."""
        if runs[size].seconds >= 1:
            return "-"
        shown = bench.run([bench.parley, "show", file, "D", "-D", f"N={size}"], 3, repeats=1)
        return shown.stdout.count("\n") if shown.finished and shown.status == 0 else "-"

    return [[family.expression, family.name, size, runs[size].states, lines_shown(size),
             runs[size].time_cell, runs[size].memory_cell] for size in landmarks(runs)]


def run(bench: Bench) -> None:
    table(f"Conversions, up to the largest N tried that takes under {LIMIT} s",
          ["conversion", "input", "N", "states", "lines shown", "time", "memory"],
          [row for family in FAMILIES for row in measure(bench, family)])
