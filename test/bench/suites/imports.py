"""Reading foreign files: how time and memory grow with their length."""

from harness import Bench, BenchError, goal, table, times


def basic_chart(first: str, second: str) -> str:
    return (f"msc M;\nP: instance;\n{first}endinstance;\n"
            f"Q: instance;\n{second}endinstance;\nendmsc;\n")


def messages(count: int) -> str:
    rounds = range(count // 2)
    return basic_chart("".join(f"out m,{i} to Q;\nin n,{i} from Q;\n" for i in rounds),
                       "".join(f"in m,{i} from P;\nout n,{i} to P;\n" for i in rounds))


def options(count: int) -> str:
    return basic_chart("opt begin shared Q; out m to Q; opt end;\n" * count,
                       "opt begin shared P; in m from P; opt end;\n" * count)


def nodes(count: int) -> str:
    chain = "".join(f"L{i}: reference M connect L{i + 1};\n" for i in range(count))
    return f"msc H;\ninitial connect L0;\n{chain}L{count}: final;\nendmsc;\n{messages(2)}"


def local_types(count: int) -> str:
    return "A: " + "B!m;\n" * count + "end\nB: " + "A?m;\n" * count + "end\n"


def machines(count: int) -> str:
    def machine(move: str) -> str:
        moves = "".join(f"q{i} {move} q{i + 1}\n" for i in range(count))
        return f".outputs\n.state graph\n{moves}.marking q0\n.end\n"

    return machine("1 ! m") + machine("0 ? m")


def mermaid(count: int) -> str:
    return "sequenceDiagram\n" + "".join(f"opt\nA->>B: m{i}\nB-->>A: ok\nend\n"
                                         for i in range(count // 2))


def plantuml(count: int) -> str:
    rounds = "".join(f"opt\nA -> B ++ : m{i}\nreturn ok\nend\n" for i in range(count // 2))
    return f"@startuml\n{rounds}@enduml\n"


def plantuml_procedures(count: int) -> str:
    return ("!procedure $ask($what)\nA -> B : $what\n!endprocedure\n"
            + "".join(f'$ask("m{i}")\n' for i in range(count)))


def mscgen(count: int) -> str:
    return "msc {\na, b;\n" + "".join(f'a => b [label="m{i}"];\n' for i in range(count)) + "}\n"


def markdown(count: int) -> str:
    return f"# Step\n\nSome text.\n\n```mermaid\n{mermaid(10)}```\n\n" * (count // 10)


FILES = [
    ("Z.120 chart (messages)", "chart.mpr", messages),
    ("Z.120 inline expressions", "inline.mpr", options),
    ("Z.120 high-level chart (nodes)", "high-level.mpr", nodes),
    ("KMC local types (messages)", "types.txt", local_types),
    ("KMC machines (messages)", "machines.fsm", machines),
    ("Mermaid (messages)", "diagram.mmd", mermaid),
    ("PlantUML (messages)", "diagram.puml", plantuml),
    ("PlantUML procedures (calls)", "procedures.puml", plantuml_procedures),
    ("mscgen (messages)", "chart.msc", mscgen),
    ("Markdown, ten to a block (messages)", "guide.md", markdown),
]


def run(bench: Bench) -> None:
    size = 1_000 if bench.quick else 100_000
    rows = []
    steepest = 0.0
    for title, name, make_text in FILES:
        # An import that no assertion uses is read and not judged.
        importer = bench.write("importer.parley", f'import "{name}" as Imported;\n')
        runs = []
        for count in (size // 10, size):
            bench.write(name, make_text(count))
            runs.append(bench.run([bench.parley, "check", importer]))
            if runs[-1].status != 0:
                raise BenchError(f"{name} was not read")
        small, large = runs
        steepest = max(steepest, large.seconds / small.seconds, large.megabytes / small.megabytes)
        rows.append([title, size, large.time_cell, times(large.seconds / small.seconds),
                     large.memory_cell, times(large.megabytes / small.megabytes)])
    table("Importing",
          ["file", "size", "time", "against a tenth", "memory", "against a tenth"], rows)
    goal(steepest <= 12, "ten times the input costs at most twelve times the time and the memory")
