"""Replaying long logs against cooperative graphs, beside just reading and splitting their lines."""

import itertools
import random
from collections.abc import Callable, Iterator

from harness import ROOT, Bench, BenchError, Run, goal, table, times

MODEL = """
const N = 16;
process Client[N], Peer[N], Server, Store;
message Request, Reply(ok: bool), Data(v: 0..3);
chart Session {
  loop {
    Client[0] -> Server : Request;
    choice for ok in bool { Server -> Client[0] : Reply(ok); }
  }
}
chart Clients {
  loop {
    choice for i in Client {
      Client[i] -> Server : Request;
      Server -> Client[i] : Reply(true);
    }
  }
}
chart Pairs { par for i in Client { loop { Client[i] -> Peer[i] : Request; } } }
chart Stream { loop { choice for v in 0..3 { Server -> Store : Data(v); } } }
"""

Events = Iterator[str]


def arrow(sender: str, message: str, receiver: str) -> tuple[str, str]:
    return (f"{sender} sends {message} to {receiver}\n",
            f"{receiver} receives {message} from {sender}\n")


def session(chance: random.Random, _: int) -> Events:
    while True:
        yield from arrow("Client[0]", "Request", "Server")
        yield from arrow("Server", f"Reply({chance.choice(['true', 'false'])})", "Client[0]")


def clients(chance: random.Random, _: int) -> Events:
    """All the clients ask before any is served."""
    requests = [arrow(f"Client[{i}]", "Request", "Server") for i in range(16)]
    replies = [arrow("Server", "Reply(true)", f"Client[{i}]") for i in range(16)]
    while True:
        yield from (send for send, _receive in chance.sample(requests, 16))
        for i in chance.sample(range(16), 16):
            yield from (requests[i][1], *replies[i])


def pairs(chance: random.Random, _: int) -> Events:
    turns = [itertools.cycle(arrow(f"Client[{i}]", "Request", f"Peer[{i}]")) for i in range(16)]
    while True:
        yield next(chance.choice(turns))


def bursts(chance: random.Random, length: int) -> Events:
    arrows = [arrow("Server", f"Data({value})", "Store") for value in range(4)]
    while True:
        burst = chance.choices(arrows, k=length)
        yield from (send for send, _receive in burst)
        yield from (receive for _send, receive in burst)


#: The title, the graph, the events, and whether the channels stay bounded.
LOGS: list[tuple[str, str, Callable[[random.Random, int], Events], bool]] = [
    ("request and reply", "Session", session, True),
    ("16 clients at once", "Clients", clients, True),
    ("16 independent pairs", "Pairs", pairs, True),
    ("queues of 10,000", "Stream", lambda chance, _: bursts(chance, 10_000), True),
    ("all sends first", "Stream", lambda chance, size: bursts(chance, size // 2), False),
]


def replay(bench: Bench, graph: str, events: Events, size: int) -> Run:
    with (bench.scratch / "run.log").open("w", encoding="utf-8") as log:
        log.writelines(itertools.islice(events, size))
    measured = bench.run([bench.parley, "simulate", "model.parley", graph, "--replay", "run.log"])
    if f" {size} steps can happen" not in measured.stdout:
        raise BenchError(f"the log for {graph} did not replay: {measured.stderr}")
    return measured


def run(bench: Bench) -> None:
    size = 100_000 if bench.quick else 10_000_000
    bench.write("model.parley", MODEL)
    source = ROOT / "test" / "bench" / "simulate" / "split.cpp"
    if bench.run(["c++", "-O2", source, "-o", "split"], repeats=1).status != 0:
        raise BenchError("the line splitter did not compile")
    rows = []
    slowest = steepest = growth = 0.0
    for title, graph, make_events, is_bounded in LOGS:
        small, large = (replay(bench, graph, make_events(random.Random(1), count), count)
                        for count in (size // 10, size))
        split = bench.run(["./split", "run.log"])
        steepest = max(steepest, large.seconds / small.seconds)
        if is_bounded:
            slowest = max(slowest, large.seconds / split.seconds)
            growth = max(growth, large.megabytes / small.megabytes)
        rows.append([title, size, large.time_cell, split.time_cell,
                     times(large.seconds / split.seconds), times(large.seconds / small.seconds),
                     large.memory_cell, times(large.megabytes / small.megabytes)])
    table("Replaying a log", ["log", "events", "time", "splitting lines", "against that",
                              "against a tenth", "memory", "against a tenth"], rows)
    goal(steepest <= 12, "ten times the log costs at most twelve times the time")
    goal(growth <= 1.2, "memory is flat while the channels stay bounded")
    goal(slowest <= 3, "such a log then takes at most 3 times as long as splitting its lines")
