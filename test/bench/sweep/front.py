"""Reading: `check` without assertions, `compile`, `fmt`, and each importer."""

from collections.abc import Callable

from sweep.case import Case


def each(count: int, text: Callable[[int], str]) -> str:
    return "".join(map(text, range(count)))


def handbook(services: int) -> str:
    """Each service has its messages, a chart, and the code of both sides."""
    return "enum Status { ok, busy }\nprocess Client, Server;\n" + each(services, lambda n: f"""
// Service {n}: the client asks until the server is free.
message Ask{n}(attempt: 0..3), Answer{n}(status: Status);
chart Service{n} {{
  loop {{ Client -> Server : Ask{n}(0); Server -> Client : Answer{n}(busy); }}
  Client -> Server : Ask{n}(1);  // the last one
  Server -> Client : Answer{n}(ok);
}}
system Code{n} {{
  process Client {{
    for attempt in 0..3 {{
      send Ask{n}(attempt) to Server;
      receive Answer{n}(let status) from Server;
      if status == ok {{ break; }}
    }}
  }}
  process Server {{
    loop {{
      receive Ask{n}(_) from Client;
      choice for status in Status {{ send Answer{n}(status) to Client; }}
    }}
  }}
}}
""")


def guide(services: int) -> str:
    return each(services, lambda n: f"## Service {n}\n\nSome *words* on it.\n\n"
                                    f"```parley\n{handbook(1)}```\n\n")


def mermaid(calls: int) -> str:
    return "sequenceDiagram\n  participant App as Mobile app\n" + each(calls, lambda n: f"""\
  App->>+Api: GET /orders/{n}
  Note over Api: checks the token
  alt found
    Api-->>App: 200 OK
  else
    Api-->>-App: 404 Not Found
  end
""")


def plantuml(calls: int) -> str:
    return """@startuml
!procedure $ask($what)
App -> Api ++ : GET $what
!endprocedure
""" + each(calls, lambda n: f"""\
$ask("/orders/{n}")
note right : checks the token
alt found
  Api --> App : 200 OK
else
  Api --> App -- : 404 Not Found
end
""") + "@enduml\n"


def mscgen(calls: int) -> str:
    return "msc {\n  App, Api;\n" + each(calls, lambda n: f"""\
  App => Api [label="GET /orders/{n}"];
  App alt Api [label="found"] {{
    Api >> App [label="200 OK"];
    ---;
    Api >> App [label="404 Not Found"];
  }};
""") + "}\n"


def z120(calls: int) -> str:
    nodes = each(calls, lambda n: f"L{n}: reference Call{n} connect L{n + 1};\n")
    charts = each(calls, lambda n: f"""\
msc Call{n};
  App: instance; out get{n} to Api; in ok from Api; endinstance;
  Api: instance; in get{n} from App; out ok to App; endinstance;
endmsc;
""")
    return f"msc Main;\ninitial connect L0;\n{nodes}L{calls}: final;\nendmsc;\n{charts}"


def kmc_machines(calls: int) -> str:
    def machine(peer: int, first: str, second: str) -> str:
        moves = each(calls, lambda n: f"q{n} {peer} {first} get{n} w{n}\n"
                                      f"w{n} {peer} {second} ok q{n + 1}\n")
        return f".outputs\n.state graph\n{moves}.marking q0\n.end\n"

    return machine(1, "!", "?") + machine(0, "?", "!")


def kmc_types(calls: int) -> str:
    def local_type(peer: str, first: str, second: str) -> str:
        branches = (f"{peer}{first}get{n}; {peer}{second}ok; x" for n in range(calls))
        return "rec x . {\n  " + ",\n  ".join(branches) + "\n}\n"

    return f"App: {local_type('Api', '!', '?')}Api: {local_type('App', '?', '!')}"


def imported(name: str, text: Callable[[int], str], suffix: str) -> Case:
    return Case("compile", f"{name} of N calls", text, 50, ("compile", "FILE"), suffix)


CASES = [
    Case("check", "N services and no assertion", handbook, 20, ("check", "FILE")),
    Case("check", "Markdown with N Parley blocks", guide, 20, ("check", "FILE"), ".md"),
    Case("compile", "N services", handbook, 20, ("compile", "FILE")),
    Case("fmt --check", "N services", handbook, 20, ("fmt", "--check", "FILE")),
    imported("a Mermaid diagram", mermaid, ".mmd"),
    imported("a PlantUML diagram", plantuml, ".puml"),
    imported("an mscgen chart", mscgen, ".msc"),
    imported("a Z.120 document", z120, ".mpr"),
    imported("KMC machines", kmc_machines, ".fsm"),
    imported("KMC session types", kmc_types, ".txt"),
]
