"""Formulas, patterns and networks, and the conversions between charts, machines and formulas."""

from collections.abc import Callable

from sweep.case import Case


def each(size: int, text: Callable[[int], str], separator: str = "\n") -> str:
    return separator.join(text(index) for index in range(size))


def shop(size: int) -> str:
    """A gateway in front of a store, as a chart and as code."""
    return f"""
import "properties";
const N = {size};
process Client, Gateway, Store;
message Call(kind: 1..N), Query(kind: 1..N), Row, Missing, Reply(kind: 1..N), Refused;
action audit;
chart Shop {{
  loop {{ choice for k in 1..N {{
    Client -> Gateway : Call(k);
    Gateway -> Store : Query(k);
    choice {{ Store -> Gateway : Row; Gateway -> Client : Reply(k); Store does audit; }}
    or {{ Store -> Gateway : Missing; Gateway -> Client : Refused; }}
  }} }}
}}
system Code {{
  process Client {{ loop {{ choice for k in 1..N {{
    send Call(k) to Gateway;
    choice {{ receive Reply(k) from Gateway; }} or {{ receive Refused from Gateway; }}
  }} }} }}
  process Gateway {{ loop {{
    receive Call(let k) from Client;
    send Query(k) to Store;
    choice {{ receive Row from Store; send Reply(k) to Client; }}
    or {{ receive Missing from Store; send Refused to Client; }}
  }} }}
  process Store {{ loop {{
    receive Query(_) from Gateway;
    choice {{ send Row to Gateway; do audit; }} or {{ send Missing to Gateway; }}
  }} }}
}}
formula Asked = precedence([Store sends Row], [Client receives Reply])
  and alternation([Client sends Call], [Client receives _]) and causal_delivery;
formula Matched = forall k in 1..N:
  precedence([Store receives Query(k)], [Client receives Reply(k)]);
formula Nested = forall x: exists y: x <= y and forall z: z <= y implies
  exists w: z <= w and x <= w and forall v: w < v implies y < v;
pattern Overlap = .* [Store receives Query] [not Store sends _]* [Client sends Call] .*;
"""


def on_shop(name: str, claim: str) -> Case:
    return Case(name, "a gateway with N kinds of call", lambda size: f"{shop(size)}assert {claim};",
                40)


def shown(expression: str, about: str, text: Callable[[int], str], usual: int) -> Case:
    return Case(expression, about, text, usual, ("show", "FILE", expression))


def relay(size: int) -> str:
    """Only the last process acts on what the first one chose."""
    return f"""
const N = {size};
process Hop[N + 1];
message Yes, No, Token, Done;
action accept, reject;
chart Pass {{ for i in 1..N - 1 {{ Hop[i] -> Hop[i + 1] : Token; }} }}
chart G {{ loop {{
  choice {{ Hop[0] -> Hop[1] : Yes; Pass; Hop[N] does accept; }}
  or {{ Hop[0] -> Hop[1] : No; Pass; Hop[N] does reject; }}
  Hop[N] -> Hop[0] : Done;
}} }}
"""


def handshakes(size: int) -> str:
    """Both sides send before they receive."""
    return f"""
const N = {size};
process Left, Right;
message Offer(step: 1..N), Abort;
proc talk(peer: process) {{
  for step in 1..N {{
    choice {{ send Offer(step) to peer; }} or {{ send Abort to peer; drain(peer); return; }}
    choice {{ receive Offer(step) from peer; }} or {{ receive Abort from peer; return; }}
  }}
}}
proc drain(peer: process) {{
  choice {{ receive Offer(_) from peer; }} or {{ receive Abort from peer; }}
}}
system S {{ process Left {{ talk(Right); }} process Right {{ talk(Left); }} }}
"""


def heartbeats(size: int) -> str:
    return f"""
const N = {size};
process Monitor, Node[N];
message Beat;
system S {{
  process Monitor {{
    loop {{ for i in Node {{ send Beat to Node[i]; receive Beat from Node[i]; }} }}
  }}
  process Node[i] {{ loop {{ send Beat to Monitor; receive Beat from Monitor; }} }}
}}
"""


def polling(size: int) -> str:
    return f"""
import "properties";
const N = {size};
process Master, Device[N];
message Poll, Data;
chart A {{ for i in Device {{ Master -> Device[i] : Poll; Device[i] -> Master : Data; }} }}
formula F = alternation([Master sends Poll], [Master receives Data]) and forall i in Device:
  alternation([Device[i] receives Poll], [Device[i] sends Data]);
"""


def commit(size: int) -> str:
    return f"""
import "properties";
const N = {size};
process Boss, Worker[N];
message Prepare, Vote, Commit;
chart G {{
  par for i in Worker {{ Boss -> Worker[i] : Prepare; Worker[i] -> Boss : Vote; }}
  par for i in Worker {{ Boss -> Worker[i] : Commit; }}
}}
formula Voted = all_before([_ sends Vote], [_ receives Commit]);
pattern Hasty = .* [_ receives Commit] .* [_ sends Vote] .*;
"""


def symbols(size: int) -> str:
    return f"symbol idle, {each(size, lambda i: f's{i}', ', ')};\n"


def stages(size: int) -> str:
    """Whoever has the token goes through the stages, and then hands it on."""
    return symbols(size) + f"""
ring N {{
  start s0 idle+;
  {each(size - 1, lambda i: f"rule s{i} -> s{i + 1}; rule s{i + 1} -> s0;")}
  rule s{size - 1} idle -> idle s0;
}}
pattern Two = .* [not idle] .* [not idle] .*;
"""


def belt(size: int) -> str:
    return symbols(size) + f"""
ring N {{
  start {each(size, lambda i: f"s{i} idle*", " ")};
  {each(size, lambda i: f"rule s{i} idle -> idle s{i};")}
}}
"""


def phases(size: int) -> str:
    return symbols(size) + f"""
pattern P = {each(size, lambda i: f"idle* s{i}", " ")} idle*;
pattern Q = {each(size, lambda i: f"[idle, s{i}]*", " ")};
pattern Loops = {each(size, lambda i: f"(idle* s{i}*)*", " ")};
pattern Late = .* s1 .* s0 .*;
"""


def on_phases(name: str, claim: str) -> Case:
    return Case(name, "patterns of N phases", lambda size: f"{phases(size)}assert {claim};", 20)


CASES = [
    on_shop("satisfies(G, F)", "satisfies(Shop, Asked)"),
    on_shop("satisfies(S, F)", "satisfies(Code, Asked)"),
    on_shop("satisfies(G, F), a claim for each kind", "satisfies(Shop, Matched)"),
    on_shop("satisfies(G, F), five alternating quantifiers", "satisfies(Shop, Nested)"),
    on_shop("never(G, P)", "never(Shop, Overlap)"),
    on_shop("never(S, P)", "never(Code, Overlap)"),
    Case("satisfies(G, F), with par", "a commit by N workers at once",
         lambda size: f"{commit(size)}assert satisfies(G, Voted);", 8),
    Case("never(G, P), with par", "a commit by N workers at once",
         lambda size: f"{commit(size)}assert never(G, Hasty);", 8),
    shown("implementation(Shop)", "a gateway with N kinds of call", shop, 40),
    shown("implementation(G)", "a choice relayed by N processes", relay, 30),
    shown("scenarios(Code, 1)", "a gateway with N kinds of call", shop, 40),
    shown("scenarios(S, 2)", "N handshakes whose messages cross", handshakes, 30),
    shown("scenarios(S, 1)", "N nodes whose heartbeats cross the monitor's", heartbeats, 5),
    shown("scenarios(F, 1, A)", "a master that polls N devices", polling, 4),
    shown("schedules(Shop, 1)", "a gateway with N kinds of call", shop, 40),
    shown("sentence(Code, 2)", "a gateway with N kinds of call", shop, 40),
    Case("satisfies(G, F and sentence(S))", "a gateway with N kinds of call",
         lambda size: f"{shop(size)}assert satisfies(Shop, true and sentence(Code));", 10),
    on_phases("included(P, Q)", "included(P, Q)"),
    on_phases("equal(P, Q)", "equal(Q, Loops)"),
    on_phases("disjoint(P, Q)", "disjoint(Q, Late)"),
    on_phases("alphabetic(P)", "alphabetic(Loops)"),
    shown("intersection(P, Q)", "patterns of N phases", phases, 20),
    shown("rotations(P)", "patterns of N phases", phases, 10),
    Case("never(N, P)", "a token ring with N stages",
         lambda size: f"{stages(size)}assert never(N, Two);", 20),
    Case("deadlock_free(N)", "a token ring with N stages",
         lambda size: f"{stages(size)}assert deadlock_free(N);", 20),
    shown("reachable(N)", "a ring on which N parcels move", belt, 6),
]
