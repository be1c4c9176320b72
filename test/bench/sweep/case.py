"""One check or command, on an input that can be made in any size."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    #: The check or command, as a user would write it: "safe(G)", "draw -o G.svg".
    name: str
    #: What the input is, and what N counts in it: "a session of N requests".
    about: str
    #: The input of size N.
    text: Callable[[int], str]
    #: The N of an input that people would write. A tenth of it and ten times it are timed too.
    usual: int
    #: The arguments of `parley`, with FILE for the input. Without any, the input is checked, and
    #: every assertion in it must hold.
    command: tuple[str, ...] = ()
    suffix: str = ".parley"
    #: The exit status that `command` must have.
    status: int = 0
