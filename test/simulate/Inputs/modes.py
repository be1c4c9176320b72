"""Compares `conflict` and `consensus` with brute force, on seeded random charts.

usage: modes.py FIRST_SEED COUNT

Each path through a chart is listed with its causal order, and with the choices that each event lies
behind. A choice is open until one of the first events that follow it on the path has happened.
"""

import itertools
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

PROCESSES = "ABCD"
KINDS = ["node", "node", "choice", "opt", "loop", "par"]
#: No path has more rounds of one loop, so a run is compared only while it has fewer steps.
ROUNDS = 4
MOST_BLOCKS = 16
MOST_PATHS = 300


@dataclass(frozen=True)
class Statement:
    kind: str
    #: A node's events, or the blocks of `choice`, `opt`, `loop` and `par`.
    events: tuple[str, ...] = ()
    blocks: tuple["Block", ...] = ()


Block = tuple[Statement, ...]


def random_node(chance: random.Random, processes: str) -> Statement:
    events: list[str] = []
    for _ in range(chance.randint(1, 2)):
        if len(processes) > 1 and chance.random() < 0.5:
            (one, other), name = chance.sample(processes, 2), chance.choice("mn")
            events += [f"{one} sends {name} to {other}", f"{other} receives {name} from {one}"]
        else:
            events.append(f"{chance.choice(processes)} does {chance.choice('ab')}")
    return Statement("node", tuple(events))


def random_block(chance: random.Random, processes: str, depth: int) -> Block:
    block: list[Statement] = []
    for _ in range(chance.choice([0, 1, 1, 2, 2, 3])):
        kind = chance.choice(KINDS) if depth else "node"
        shares = [processes] * (2 if kind == "choice" else 1)
        if kind == "par" and len(processes) > 1:
            cut = chance.randrange(1, len(processes))
            shares = [processes[:cut], processes[cut:]]
        elif kind in ("node", "par"):
            # Events that are written side by side make one node.
            if not block or block[-1].kind != "node":
                block.append(random_node(chance, processes))
            continue
        blocks = tuple(random_block(chance, share, depth - 1) for share in shares)
        # With nothing in any branch, there is nothing to choose.
        if any(blocks):
            block.append(Statement(kind, blocks=blocks))
    return tuple(block)


def spell(block: Block) -> str:
    def one(statement: Statement) -> str:
        joint = " and " if statement.kind == "par" else " or "
        return ("".join(f"{event}; " for event in statement.events)
                or f"{statement.kind} {joint.join(map(spell, statement.blocks))} ")
    return "{ " + "".join(map(one, block)) + "}"


def firsts_of(node: Statement) -> list[int]:
    """No message outlasts its node, so something in the node precedes each receive."""
    return [index for index, event in enumerate(node.events) if " receives " not in event
            and all(before[0] != event[0] for before in node.events[:index])]


def starters(block: Block) -> tuple[set[str], bool]:
    """The processes of the first events on every way through, and whether a way has no event."""
    found: set[str] = set()
    for statement in block:
        inner = [starters(each) for each in statement.blocks]
        found.update(statement.events[index][0] for index in firsts_of(statement))
        found.update(*(processes for processes, _ in inner))
        skips = [can_skip for _, can_skip in inner]
        if not {"node": False, "choice": any(skips), "par": all(skips)}.get(statement.kind, True):
            return found, False
    return found, True


@dataclass(frozen=True)
class Choice:
    #: Tells it from the other choices of its path.
    number: int
    #: The processes that must be free for a consensus, and the events that they must have done.
    starters: frozenset[str]
    past: frozenset[int]


@dataclass(frozen=True)
class Event:
    text: str
    causes: frozenset[int]
    behind: frozenset[Choice]
    decides: frozenset[Choice]


@dataclass(frozen=True)
class Path:
    events: tuple[Event, ...] = ()
    #: The events and choices before its end, outside the other branches of a `par`.
    past: frozenset[int] = field(default_factory=frozenset)
    behind: frozenset[Choice] = field(default_factory=frozenset)
    #: The choices that no event has followed yet.
    fresh: frozenset[Choice] = field(default_factory=frozenset)
    choice_count: int = 0


def add_node(path: Path, node: Statement) -> Path:
    events = list(path.events)
    for index, text in enumerate(node.events):
        causes = {number for number, event in enumerate(events) if event.text[0] == text[0]}
        if " receives " in text:
            causes.add(len(events) - 1)
        decides = path.fresh if index in firsts_of(node) else frozenset()
        events.append(Event(text, frozenset(causes), path.behind, decides))
    past = path.past | set(range(len(path.events), len(events)))
    return replace(path, events=tuple(events), past=past, fresh=frozenset())


def add_par(path: Path, par: Statement) -> Iterator[Path]:
    for left in extend(path, par.blocks[0], ()):
        fork = replace(path, events=left.events, choice_count=left.choice_count)
        for right in extend(fork, par.blocks[1], ()):
            fresh = (left.fresh | right.fresh) - path.fresh | left.fresh & right.fresh
            yield replace(right, past=left.past | right.past, behind=left.behind | right.behind,
                          fresh=fresh)


def add_choice(path: Path, onward: Block) -> Path:
    choice = Choice(path.choice_count, frozenset(starters(onward)[0]), path.past)
    return replace(path, behind=path.behind | {choice}, fresh=path.fresh | {choice},
                   choice_count=path.choice_count + 1)


def extend(path: Path, block: Block, sequel: Block, rounds: int = 0) -> Iterator[Path]:
    """`sequel` follows the block, up to the end of the chart or of a branch of `par`."""
    if not block:
        yield path
        return
    first, rest = block[0], block[1:]
    if first.kind == "node":
        heads: Iterator[Path] = iter([add_node(path, first)])
    elif first.kind == "par":
        # An event after it that decides a choice in it needs the consensus of its own rivals too.
        heads = (add_choice(head, rest + sequel) if head.fresh else head
                 for head in add_par(path, first))
    else:
        path = add_choice(path, block + sequel)
        if first.kind == "loop" and rounds < ROUNDS:
            for after in extend(path, first.blocks[0], block + sequel):
                if len(after.events) > len(path.events):
                    yield from extend(after, block, sequel, rounds + 1)
        ways = {"choice": first.blocks, "opt": (*first.blocks, ()), "loop": ((),)}[first.kind]
        heads = (head for way in ways for head in extend(path, way, rest + sequel))
    for head in heads:
        yield from extend(head, rest, sequel)


def next_events(path: Path, done: frozenset[int], mode: str) -> Iterator[int]:
    decided = {choice for number in done for choice in path.events[number].decides}
    for number, event in enumerate(path.events):
        still_open = event.behind - decided
        if number in done or not event.causes <= done or not still_open <= event.decides:
            continue
        if mode == "conflict" or not any(path.events[busy].text[0] in choice.starters
                                         for choice in still_open for busy in choice.past - done):
            yield number


def compare(text: str, paths: list[Path], mode: str, seed: int) -> None:
    length = ROUNDS - 1 if "loop" in text else 12
    command = ["parley", "simulate", "random.parley", "G", f"--mode={mode}", f"--seed={seed}"]
    talk = subprocess.check_output(command, input="random\n" * length, text=True)
    runs = [(path, frozenset[int]()) for path in paths]
    for screen in talk.split("> random\n"):
        for step in re.findall(r"^Step \d+: (.*)", screen, re.M):
            runs = [(path, done | {number}) for path, done in runs
                    for number in next_events(path, done, mode) if path.events[number].text == step]
        expected = ({path.events[number].text for path, done in runs
                     for number in next_events(path, done, mode)},
                    any(len(done) == len(path.events) for path, done in runs))
        found = (set(re.findall(r"^ +\d+  (.*)", screen, re.M)),
                 "may end here" in screen or "is complete" in screen)
        if found != expected:
            sys.exit(f"seed {seed}, {mode}: {text}\n{talk}\nfound {found}\nexpected {expected}")


def main() -> None:
    first, count = map(int, sys.argv[1:])
    compared = 0
    for seed in range(first, first + count):
        chart = random_block(random.Random(seed), PROCESSES, 2 + seed % 2)
        if spell(chart).count("{") > MOST_BLOCKS:
            continue
        paths = list(itertools.islice(extend(Path(), chart, ()), MOST_PATHS))
        if len(paths) in (1, MOST_PATHS):
            continue
        text = f"process A, B, C, D; message m, n; action a, b;\nchart G {spell(chart)}\n"
        with open("random.parley", "w", encoding="utf-8") as file:
            file.write(text)
        for mode in ("conflict", "consensus"):
            compare(text, paths, mode, seed)
        compared += 1
    print(f"{compared} charts agree")


main()
