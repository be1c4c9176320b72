"""The checks on systems and on their locks."""

from collections.abc import Callable

from sweep.case import Case


def lines(pattern: str, count: int) -> str:
    """The pattern for each number below the count, with that for # and the next one for @."""
    return "".join(pattern.replace("#", str(i)).replace("@", str(i + 1)) + "\n"
                   for i in range(count))


def service(commands: int) -> str:
    """A client calls a server through a proxy, as a graph and as code."""
    return (
        "process Client, Proxy, Server;\nmessage Login, Welcome, Logout, Busy;\n"
        + lines("message Call#, Reply#;", commands)
        + "chart Spec {\nClient -> Proxy : Login; Proxy -> Client : Welcome;\nloop { choice\n"
        + " or ".join(f"""{{ Client -> Proxy : Call{i};
            choice {{ Proxy -> Client : Busy; }} or {{
              Proxy -> Server : Call{i}; Server -> Proxy : Reply{i}; Proxy -> Client : Reply{i};
            }} }}\n""" for i in range(commands))
        + "}\nClient -> Proxy : Logout;\n}\n"
        + "system Impl {\nprocess Client {\nsend Login to Proxy; receive Welcome from Proxy;\n"
        + "loop { choice\n"
        + " or ".join(f"""{{ send Call{i} to Proxy;
            choice {{ receive Busy from Proxy; }} or {{ receive Reply{i} from Proxy; }} }}\n"""
                      for i in range(commands))
        + "}\nsend Logout to Proxy;\n}\n"
        + "process Proxy {\nreceive Login from Client; send Welcome to Client;\nloop { choice\n"
        + " or ".join(f"""{{ receive Call{i} from Client;
            choice {{ send Busy to Client; }} or {{
              send Call{i} to Server; receive Reply{i} from Server; send Reply{i} to Client;
            }} }}\n""" for i in range(commands))
        + "}\nreceive Logout from Client;\n}\nprocess Server { loop { choice\n"
        + " or ".join(f"{{ receive Call{i} from Proxy; send Reply{i} to Proxy; }}\n"
                      for i in range(commands))
        + "} }\n}\n")


def handshake(phases: int, last_reply: str = "send Agree to Caller;") -> str:
    """Two sides agree on one option after another, and either may give up."""
    return (
        "process Caller, Callee;\nmessage Agree, Refuse, Quit;\n"
        + lines("message Offer#(level: 0..3);", phases)
        + "system Impl {\nprocess Caller {\n"
        + lines("""var level#: 0..3 = 3;
            while true {
              send Offer#(level#) to Callee;
              choice { receive Agree from Callee; break; } or { receive Refuse from Callee; }
              if level# == 0 { send Quit to Callee; end; }
              level# = level# - 1;
            }""", phases)
        + "send Quit to Callee; receive Agree from Callee;\n}\nprocess Callee {\n"
        + lines("""while true {
              choice { receive Offer#(_) from Caller; } or { receive Quit from Caller; end; }
              choice { send Agree to Caller; break; } or { send Refuse to Caller; }
            }""", phases)
        + f"receive Quit from Caller; {last_reply}\n}}\n}}\n")


def tree(nodes: int) -> str:
    """A query goes down a binary tree, and the answers come back up, again and again."""
    return f"""const N = {nodes};
        process Node[N];
        message Query, Answer;
        system Impl {{
          process Node[i] {{
            loop {{
              if i > 0 {{ receive Query from Node[(i - 1) / 2]; }}
              for k in 1..2 {{ if 2 * i + k < N {{ send Query to Node[2 * i + k]; }} }}
              for k in 1..2 {{ if 2 * i + k < N {{ receive Answer from Node[2 * i + k]; }} }}
              if i > 0 {{ send Answer to Node[(i - 1) / 2]; }}
            }}
          }}
        }}
        """


def relay(stages: int) -> str:
    """A request passes along a line of servers, any of which may answer it."""
    text = f"process Stage[{stages + 1}];\nmessage Ask, Tell;\nchart Hop{stages} {{ }}\n"
    text += lines("chart Hop# { Stage[#] -> Stage[@] : Ask; opt { Hop@; } "
                  "Stage[@] -> Stage[#] : Tell; }", stages)
    return text + "chart Spec { loop { Hop0; } }\n"


def logged(commands: int) -> str:
    """`service`, with a lock that the proxy and the server take around their replies."""
    text = service(commands) + "lock Log;\n"
    for i in range(commands):
        for peer in ("Proxy", "Client"):
            reply = f"send Reply{i} to {peer};"
            text = text.replace(reply, f"locked Log {{ {reply} }}")
    return text


def tables(count: int, last_guard: str = "locked Table[0]") -> str:
    """Any number of sessions work on tables, with helpers that take and release the locks."""
    return (
        f"lock Table[{count + 1}];\nreentrant lock Journal;\nresource Rows[{count + 1}], Tail;\n"
        "system Impl {\nproc append() { locked Journal { logging: write Tail; } }\n"
        + lines("""proc update#() {
              acquire Table[#];
              editing#: write Rows[#];
              opt { locked Table[@] { read Rows[@]; } }
              locked Journal { append(); }
              release Table[#];
            }""", count)
        + f"proc report() {{ {last_guard} {{ read Rows[0]; }} }}\n"
        + "proc session() { loop { choice { report(); }\n"
        + lines("or { update#(); }", count)
        + "} }\nprocess Main { loop { spawn session(); } }\n}\n")


def turns(rounds: int) -> str:
    """Three threads pass a flag around, and only its owner touches the buffer."""
    return ("process Worker[3];\nresource Buffer;\n"
            "system Impl {\nshared turn: 0..2 = 0;\nprocess Worker[i] { while true {\n"
            + lines("await turn == i; busy#: write Buffer; turn = (i + 1) % 3;", rounds)
            + "} }\n}\n")


def case(name: str, about: str, usual: int, model: Callable[[int], str]) -> Case:
    return Case(name, about, lambda size: f"{model(size)}assert {name};\n", usual)


SERVICE = "a service with N commands behind a proxy"
HANDSHAKE = "a handshake of N phases"
TREE = "a tree of N nodes"
TABLES = "any number of sessions on N tables"

CASES = [
    case("deadlock_free(Impl)", SERVICE, 30, service),
    case("deadlock_free(Impl)", TREE, 30, tree),
    case("deadlock_free(Impl)", TABLES, 30, tables),
    case("deadlock_free(Impl)", "N rounds of three threads that take turns", 30, turns),
    case("not deadlock_free(Impl)", HANDSHAKE, 30, lambda size: handshake(size, "")),
    case("progress(Impl)", HANDSHAKE, 30, handshake),
    case("progress(Impl)", TREE, 30, tree),
    case("delivers(Impl)", SERVICE, 30, service),
    case("delivers(Impl)", TREE, 30, tree),
    case("conforms(Impl, Spec)", SERVICE, 30, service),
    case("included(Impl, Spec)", SERVICE, 30, service),
    case("included(Spec, Impl)", SERVICE, 30, service),
    case("equal(Spec, Impl)", SERVICE + ", with a lock", 30, logged),
    case("equal(Impl, projection(Spec))", SERVICE, 30, service),
    case("not disjoint(Impl, Spec)", SERVICE, 30, service),
    case("realizable(Spec)", SERVICE, 30, service),
    case("realizable(Spec)", "a line of N servers", 10, relay),
    Case("show projection(G)", SERVICE, service, 30, ("show", "FILE", "projection(Spec)")),
    case("contextual(Impl)", TABLES, 30, tables),
    case("race_free(Impl)", TABLES, 30, tables),
    case("race_free(Impl)", "N rounds of three threads that take turns", 30, turns),
    case("not race_free(Impl)", TABLES, 30, lambda size: tables(size, "locked Table[1]")),
    case("unreachable(Impl, [at logging], [at logging])", TABLES, 30, tables),
    case("never(Impl, (.* [at editing0] .* [at editing0] .*))", TABLES, 30, tables),
]
