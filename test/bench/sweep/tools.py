"""The commands that print, draw, export and report."""

from collections.abc import Callable, Iterable

from sweep.case import Case


def lines(each: Iterable[str]) -> str:
    return "\n".join(each) + "\n"


def gateway(calls: int) -> str:
    """A client, and a gateway that hands each kind of call to a service, with retries."""
    def call(i: int) -> str:
        service = f"Service[{i % 4}]"
        return f"""Client -> Gateway : Call{i};
    Gateway -> {service} : Call{i};
    loop {{ {service} -> Gateway : Busy; Gateway -> {service} : Call{i}; }}
    choice {{
      opt {{ {service} -> Store : Save; Store does flush; Store -> {service} : Saved; }}
      {service} -> Gateway : Result{i};
      Gateway -> Client : Result{i};
    }} or {{
      {service} -> Gateway : Failed;
      Gateway -> Client : Failed;
    }}"""
    return ("process Client, Gateway, Service[4], Store;\naction flush;\n"
            "message Busy, Save, Saved, Failed, Bye;\n"
            + lines(f"message Call{i}, Result{i};" for i in range(calls))
            + "chart Api {\n  loop { choice {\n    "
            + "\n  } or {\n    ".join(call(i) for i in range(calls))
            + "\n  } }\n  Client -> Gateway : Bye;\n}\n")


def wizard(pages: int) -> str:
    """Pages that lead on, back, past the next one, or to a cancellation that crosses a reply."""
    def page(i: int) -> str:
        onward = [f"Page{j}" for j in (i - 1, i + 1, i + 2) if 0 <= j < pages]
        return (f"  node Page{i} {{ User -> Site : Open{i}; Site -> Db : Load; "
                f"Db -> Site : Row; Site -> User : Form; }}\n"
                f"  Page{i} -> {', '.join(onward)}, Cancel;")
    return ("process User, Site, Db;\nmessage Load, Row, Form, Stop, Expired;\n"
            + lines(f"message Open{i};" for i in range(pages))
            + "graph Wizard {\n  start -> Page0;\n  Cancel -> end;\n"
            "  node Cancel { User sends Stop to Site; Site -> User : Expired; "
            "Site receives Stop from User; }\n" + lines(page(i) for i in range(pages)) + "}\n")


def server(commands: int) -> str:
    """A client and a server, as code."""
    asks = " or ".join(f"""{{
      send Ask{i} to Server;
      choice {{ receive Ok from Server; }} or {{ receive No from Server; do warn; }}
    }}""" for i in range(commands))
    answers = " or ".join(f"""{{
      receive Ask{i} from Client;
      choice {{ send Ok to Client; }} or {{ do refuse; send No to Client; }}
    }}""" for i in range(commands))
    return ("message Ok, No;\naction warn, refuse;\n"
            + lines(f"message Ask{i};" for i in range(commands))
            + f"system Shell {{\n  process Client {{\n    loop {{ choice {asks} }}\n  }}\n"
            f"  process Server {{\n    loop {{ choice {answers} }}\n  }}\n}}\n")


def transfer(blocks: int) -> str:
    """Numbered blocks, each acknowledged. The last word is never said, which is a deadlock."""
    return f"""const N = {blocks};
message Block(n: 0..N), Ack(n: 0..N), Done;
action store;
system Transfer {{
  process Sender {{
    var next: 0..N = 0;
    while next < N {{
      send Block(next) to Receiver;
      receive Ack(let n) from Receiver;
      next = n;
    }}
    receive Done from Receiver;
  }}
  process Receiver {{
    loop {{
      receive Block(let n) from Sender;
      do store;
      send Ack(n + 1) to Sender;
    }}
  }}
}}
assert deadlock_free(Transfer);
"""


def pool(slots: int) -> str:
    """Three workers that take and give back slots, counted in a shared variable."""
    return f"""process Worker[3];
lock Log;
action work;
system Pool {{
  shared free: 0..{slots} = {slots};
  process Worker[i] {{
    loop {{
      choice {{
        atomic {{ await free > 0; free = free - 1; }}
        locked Log {{ do work; }}
      }} or {{
        atomic {{ await free < {slots}; free = free + 1; }}
      }}
    }}
  }}
}}
"""


def flawed(charts: int) -> str:
    """Charts that each draw warnings with witnesses, and fail an assertion."""
    return "process Client, Server;\nmessage Hello, Data, Close;\n" + lines(f"""
chart Session{i} {{
  Client -> Server : Hello;
  loop {{ Client -> Server : Data; }}
  choice {{ Client -> Server : Close; }} or {{ Server -> Client : Close; }}
}}
assert race_free(Session{i});
assert exists_bounded(Session{i}, 1);
assert not safe(Session{i});""" for i in range(charts))


def stages(count: int) -> str:
    """A job that moves along a line of cells, and ripens through stages."""
    return ("symbol free, " + ", ".join(f"stage{i}" for i in range(count)) + ";\n"
            "line Belt {\n  start stage0 free*;\n"
            + lines(f"  rule stage{i} free -> free stage{i};" for i in range(count))
            + lines(f"  rule stage{i} -> stage{i + 1};" for i in range(count - 1)) + "}\n"
            "pattern Ripening = " + " ".join(f"free* stage{i}+" for i in range(count)) + ";\n")


def cases_on(text: Callable[[int], str], about: str, usual: int, commands: list[str],
             status: int = 0) -> list[Case]:
    """`commands` are as a user would type them, but without the file."""
    def case(command: str) -> Case:
        verb, *rest = command.split()
        return Case(command, about, text, usual, (verb, "FILE", *rest), status=status)
    return [case(command) for command in commands]


EXPORTS = [f"draw main -o out.{ending}" for ending in ["dot", "mmd", "puml", "msc", "mpr"]]
REPORTS = ["check", "check --format=json", "check --format=sarif", "check --report out.html",
           "check --witness-dir witnesses"]

CASES = [
    *cases_on(gateway, "a gateway with N kinds of call", 20, [
        "show main", "show projection(main)", "draw main -o out.svg", *EXPORTS,
        "compile --emit=ir", "compile --emit=trace", "compile --emit=events"]),
    *cases_on(gateway, "a gateway with N kinds of call", 4, ["compile --emit=grammar"]),
    *cases_on(wizard, "a graph of N pages that lead on and back", 20, [
        "show main", "show projection(main)", "draw main -o out.svg",
        "draw main --as=sequence -o out.svg", "draw main --as=events -o out.dot", *EXPORTS]),
    *cases_on(server, "the code of a server with N commands", 20, [
        "show main", "show scenarios(main,1)", "draw main -o out.dot", "draw main -o out.svg",
        "draw scenarios(main,1) -o out.svg", "compile --emit=promela"]),
    *cases_on(transfer, "a transfer of N numbered blocks", 30, ["compile --emit=promela"]),
    *cases_on(pool, "a shared counter up to N", 30, ["compile --emit=promela"]),
    *cases_on(stages, "a network and a pattern with N stages", 5,
              ["draw Belt -o out.dot", "draw Ripening -o out.dot", "show Ripening"]),
    *cases_on(transfer, "a deadlock after N blocks", 500, REPORTS, status=1),
    *cases_on(flawed, "N charts with three diagnostics each", 50, REPORTS, status=1),
    Case("explain deadlock", "none", lambda _: "", 1, ("explain", "deadlock")),
]
