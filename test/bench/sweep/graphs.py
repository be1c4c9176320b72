"""Charts, graphs, products and the simulator."""

import random
from collections.abc import Callable

from sweep.case import Case

Model = Callable[[int], str]
SERVICES = 8


def gateway(states: int) -> str:
    """A client's session with a gateway that calls services. H is G with two statements swapped."""
    dice = random.Random(states)
    calls = [dice.sample(range(SERVICES), 2) for _ in range(states)]
    edges = "".join(f"  N{state} -> N{(state + 1) % states}, N{dice.randrange(states)};\n"
                    for state in range(states))

    def graph(name: str, order: int) -> str:
        nodes = ""
        for state, (front, back) in enumerate(calls):
            work = [f"Ask(S[{front}], S[{back}]);", "Client does wait;"][::order]
            nodes += (f"  node N{state} {{\n    Client -> Gateway : Op({state});\n"
                      f"    Gateway -> S[{front}] : Call; {' '.join(work)}\n"
                      f"    S[{front}] -> Gateway : Reply; Answer;\n  }}\n")
        return f"graph {name} {{\n{nodes}{edges}  start -> N0;\n  N{states - 1} -> end;\n}}\n"
    return f"""process Client, Gateway, S[{SERVICES}];
message Op(code: 0..{states}), Call, Reply, Ok, Error;
action wait;
chart Ask(from: process, to: process) {{ from -> to : Call; to -> from : Reply; }}
chart Answer {{ choice {{ Gateway -> Client : Ok; }} or {{ Gateway -> Client : Error; }} }}
chart Unasked {{ G; Gateway -> Client : Error; }}
{graph("G", 1)}{graph("H", -1)}"""


def commit(workers: int) -> str:
    """Two-phase commit. H lists the workers the other way round, and InTurn asks one at a time."""
    def chart(name: str, keyword: str, worker: str) -> str:
        return f"""chart {name} {{
  loop {{
    Client -> Hub : Begin;
    {keyword} i in W {{ Vote(W[{worker}]); }}
    choice for ok in bool {{
      Hub does decide(ok);
      {keyword} i in W {{ Hub -> W[i] : Outcome(ok); W[i] -> Hub : Ack; }}
    }}
    Hub -> Client : Done;
  }}
  Client -> Hub : Bye;
}}
"""
    return f"""const N = {workers};
process Client, Hub, W[N];
message Begin, Prepare, Ballot(ok: bool), Outcome(ok: bool), Ack, Done, Bye;
action decide(ok: bool);
chart Vote(w: process) {{ Hub -> w : Prepare; choice for ok in bool {{ w -> Hub : Ballot(ok); }} }}
""" + chart("G", "par for", "i") + chart("H", "par for", "N - 1 - i") + chart("InTurn", "for", "i")


def window(size: int) -> str:
    return f"""process Sender, Receiver;
message Data, Ack;
chart G {{
  for i in 1..{size} {{ Sender sends Data to Receiver; }}
  loop {{
    Receiver receives Data from Sender;
    Receiver -> Sender : Ack;
    Sender sends Data to Receiver;
  }}
  for i in 1..{size} {{ Receiver receives Data from Sender; }}
}}
"""


def chain(replicas: int) -> str:
    return f"""const N = {replicas};
process R[N];
message Put, Ack;
action store;
chart G {{
  loop {{
    for i in 1..N - 1 {{ R[i - 1] -> R[i] : Put; R[i] does store; }}
    for i in 1..N - 1 {{ R[N - i] -> R[N - 1 - i] : Ack; }}
  }}
}}
"""


def clients(count: int) -> str:
    return f"""process C[{count}], Server, Store;
message Request, Reply;
chart G {{
  loop {{
    choice for i in C {{
      C[i] -> Server : Request;
      opt {{ Server -> Store : Request; Store -> Server : Reply; }}
      Server -> C[i] : Reply;
    }}
  }}
}}
"""


def options(pairs: int) -> str:
    def chart(name: str, index: str) -> str:
        return f"chart {name} {{ for i in C {{ opt {{ C[{index}] -> S[{index}] : Hello; }} }} }}\n"
    return (f"const N = {pairs};\nprocess C[N], S[N];\nmessage Hello;\n"
            + chart("G", "i") + chart("H", "N - 1 - i"))


def shop(steps: int) -> str:
    """Ordering and billing are two views that meet at each step of an order."""
    return f"""channels per_message;
process Buyer, Shop, Bank;
message Pick(step: 1..{steps}), Picked, Charge, Declined, Paid;
action book(step: 1..{steps});
chart Ordering {{
  for step in 1..{steps} {{
    Buyer -> Shop : Pick(step);
    Shop does book(step);
    Shop -> Buyer : Picked;
  }}
}}
chart Billing {{
  for step in 1..{steps} {{
    Shop does book(step);
    Shop -> Bank : Charge;
    loop {{ Bank -> Shop : Declined; Shop -> Bank : Charge; }}
    Bank -> Shop : Paid;
  }}
}}
let G = product(Ordering, Billing);
"""


ABOUT: dict[Model, tuple[str, int]] = {
    gateway: ("a session of N states with a gateway to 8 services", 30),
    commit: ("two-phase commit, with N workers in a par", 10),
    window: ("a sliding window of N messages", 16),
    chain: ("a chain of N replicas", 20),
    clients: ("a server with N clients", 8),
    options: ("N independent opts, in two orders", 6),
    shop: ("two views of an order of N steps", 20),
}


def check(claim: str, model: Model) -> Case:
    about, usual = ABOUT[model]
    return Case(claim, about, model, usual, ("check", "FILE", "--assert", claim))


def command(words: str, model: Model) -> Case:
    about, usual = ABOUT[model]
    verb, *rest = words.split()
    return Case(words, about, model, usual, (verb, "FILE", *rest))


CASES = [
    *(check(claim, gateway) for claim in (
        "safe(G)", "can_finish(G)", "cooperative(G)", "exists_bounded(G)", "forall_bounded(G)",
        "forall_bounded(G, 2)", "local_choice(G)", "not race_free(G)", "equal(G, H)",
        "not included(Unasked, G)", "disjoint(Unasked, G)")),
    *(check(claim, commit) for claim in (
        "local_choice(G)", "exists_bounded(G)", "forall_bounded(G, 1)", "race_free(G)",
        "equal(G, H)", "included(InTurn, G)", "not included(G, InTurn)")),
    check("exists_bounded(G)", window),
    check("race_free(G)", chain),
    check("equal(G, H)", options),
    check("exists_bounded(G)", shop),
    command("show G", shop),
    *(command(f"simulate G --random 1000 --mode={mode}", gateway)
      for mode in ("async", "conflict", "consensus")),
    command("simulate G --random 1000", commit),
    command("simulate G --random 300", clients),
    command("compile --emit=trace G", gateway),
    command("compile --emit=events G", gateway),
    command("compile --emit=grammar G", chain),
]
