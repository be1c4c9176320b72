"""Gathers the first inputs of the fuzz targets from the tests, the manual and the corpus."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("PARLEY_SHARED", ROOT.parent / "shared")) / "corpus"
LONGEST = 6000

# The extensions of the files that each target begins with.
EXTENSIONS: dict[str, list[str]] = {
    "parley": ["parley"],
    "check": ["parley"],
    "fmt": ["parley"],
    "z120": ["mpr", "msc"],
    "kmc": ["fsm", "txt"],
    "mermaid": ["mmd", "mermaid"],
    "plantuml": ["puml", "plantuml", "pu", "iuml"],
    "mscgen": ["msc", "mscgen", "xu"],
    "markdown": ["md"],
    "replay": [],
    "lsp": ["parley", "md"],
}

REPLAYED = ["G", "Agree", "Locked", "Pool", "Ring", "product(G, G2)"]
REQUESTS = ["definition", "references", "documentHighlight", "documentSymbol", "prepareRename",
            "rename", "hover", "completion", "codeAction", "formatting", "semanticTokens/full",
            "inlayHint", "codeLens"]


def parts_of(text: str) -> dict[str, str]:
    """The files that `split-file` makes of a test."""
    pieces = re.split(r"^(?://|#)--- (\S+)\n", text, flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2]))


@cache
def samples() -> list[tuple[str, str]]:
    """The name and text of every file, part of a test and fenced block."""
    found = []
    for folder in [CORPUS, ROOT / "docs", ROOT / "frontend/driver/explain", ROOT / "test"]:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            text = path.read_text(errors="replace")
            found += list(parts_of(text).items()) or [(path.name, text)]
            found += [(f"block.{language}", block) for language, block
                      in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)]
    return found


def texts_for(target: str) -> Iterator[tuple[str, str]]:
    return ((name, text[:LONGEST]) for name, text in samples()
            if name.rpartition(".")[2] in EXTENSIONS[target])


def furnish(target: str, scratch: Path) -> None:
    """Writes the files that inputs refer to."""
    for name, text in texts_for(target):
        (scratch / Path(name).name).write_text(text)
    logs = parts_of((ROOT / "test/simulate/logs.test").read_text())
    (scratch / "replayed.parley").write_text(logs["model.parley"])


def random_log(parley: Path, scratch: Path, subject: str) -> str:
    command = [str(parley), "simulate", "replayed.parley", subject, "--random", "12"]
    return subject + "\n" + subprocess.check_output(command, cwd=scratch, text=True)


def editing_session(file: Path, text: str, request: str) -> str:
    """Opens the file, edits it and asks about a word in the middle of it."""
    lines = text.split("\n")
    line = len(lines) // 2
    place = {"line": line, "character": lines[line].rfind(" ") + 1}
    span = {"start": place, "end": place}
    document: dict[str, object] = {"uri": file.as_uri(), "version": 1}
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize",
         "params": {"rootUri": file.parent.as_uri(), "capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": dict(document, text=text)}},
        {"method": "textDocument/didChange",
         "params": {"textDocument": document, "contentChanges": [{"range": span, "text": ""}]}},
        {"id": 2, "method": f"textDocument/{request}",
         "params": {"textDocument": document, "position": place, "range": span, "newName": "x",
                    "context": {"includeDeclaration": True, "diagnostics": []}}},
        {"method": "$/cancelRequest", "params": {"id": 2}},
        {"method": "textDocument/didClose", "params": {"textDocument": document}},
        {"id": 3, "method": "shutdown"},
    ]
    return "\n".join(json.dumps(dict(message, jsonrpc="2.0")) for message in messages)


def seeds_for(target: str, parley: Path, scratch: Path) -> list[str]:
    if target == "replay":
        return [random_log(parley, scratch, subject) for subject in REPLAYED]
    if target == "lsp":
        return [editing_session(scratch / name, text, REQUESTS[index % len(REQUESTS)])
                for index, (name, text) in enumerate(texts_for(target))]
    return [text for _, text in texts_for(target)]


def dictionary_for(target: str) -> str:
    """The literals of the target's grammar, which a lexer's tables hide from libFuzzer."""
    name = target if any(grammars_of(target)) else "parley"
    text = "".join(path.read_text() for path in grammars_of(name))
    literals = set(re.findall(r"'([!#-&(-\[\]-~]+)'", text))
    return "".join(f'"{literal}"\n' for literal in sorted(literals))


def grammars_of(language: str) -> Iterator[Path]:
    return (path for path in ROOT.glob("grammar/*.g4") if path.name.lower().startswith(language))
