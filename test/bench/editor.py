"""A client of `parley lsp`, for the benchmark and for the tests in test/lsp."""

import json
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any

ABILITIES: Json = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
                                    "hover": {"contentFormat": ["markdown"]},
                                    "inlayHint": {}}}
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 2**31 - 1, "character": 0}}


class Refused(Exception):
    """The server answered with an error."""


def position_of(text: str, offset: int) -> Json:
    lines = re.split("\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: Json) -> int:
    """Fails on a position that is past its line, or inside a character."""
    parts = re.split("(\r\n|\r|\n)", text)
    units = parts[2 * position["line"]].encode("utf-16-le")
    assert 2 * position["character"] <= len(units), f"{position} is past the end of its line"
    before = units[:2 * position["character"]].decode("utf-16-le")
    return sum(map(len, parts[:2 * position["line"]])) + len(before)


def apply_edits(text: str, edits: Sequence[Json]) -> str:
    spans = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]),
              edit["newText"]) for edit in edits]
    for start, end, replacement in sorted(spans, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


class Editor:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        #: Each by URI.
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[Json]] = {}
        self.capabilities: Json = None
        self.last_id = 0

    def write(self, data: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def notify(self, method: str, params: Json, **more: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.write(frame(json.dumps(message).encode()))

    def receive(self) -> Json:
        assert self.server.stdout
        header = self.server.stdout.readline()
        assert header, "the server has stopped"
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def wait_for(self, wanted: Callable[[Json], object]) -> Json:
        while not wanted(message := self.receive()):
            pass
        return message

    def ask(self, method: str, params: Json) -> int:
        """Sends a request, and gives its id."""
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        return self.last_id

    def answer_to(self, number: int) -> Json:
        reply = self.wait_for(lambda each: "method" not in each and each["id"] == number)
        if "error" in reply:
            raise Refused(f"{reply['error']['code']}: {reply['error']['message']}")
        return reply["result"]

    def request(self, method: str, uri: str, **params: Json) -> Json:
        return self.answer_to(
            self.ask(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params}))

    def initialize(self, root: Path, abilities: Json = ABILITIES) -> None:
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": abilities}
        self.capabilities = self.answer_to(self.ask("initialize", params))["capabilities"]
        self.notify("initialized", {})

    def open(self, uri: str, text: str) -> None:
        self.texts[uri], self.versions[uri] = text, 1
        self.notify("textDocument/didOpen", {
            "textDocument": {"uri": uri, "languageId": "parley", "version": 1, "text": text}})

    def change(self, uri: str, changes: Sequence[Json]) -> None:
        """Leaves `texts` to the caller."""
        self.versions[uri] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": changes})

    def replace(self, uri: str, start: int, end: int, replacement: str) -> None:
        text = self.texts[uri]
        self.texts[uri] = text[:start] + replacement + text[end:]
        span = {"start": position_of(text, start), "end": position_of(text, end)}
        self.change(uri, [{"range": span, "text": replacement}])

    def verdicts(self, uri: str) -> Json:
        """Waits for the checks, unless the server can ask for a refresh."""
        return self.request("inlayHint", uri, range=EVERYWHERE)

    def tokens(self, uri: str) -> list[tuple[Json, int, int]]:
        """The range, the type and the modifiers of each semantic token."""
        data = self.request("semanticTokens/full", uri)["data"]
        tokens = []
        line = character = 0
        for index in range(0, len(data), 5):
            lines, step, length, kind, modifiers = data[index:index + 5]
            line, character = line + lines, step + (0 if lines else character)
            span = {"start": {"line": line, "character": character},
                    "end": {"line": line, "character": character + length}}
            tokens.append((span, kind, modifiers))
        return tokens

    def quit(self) -> None:
        self.answer_to(self.ask("shutdown", None))
        self.notify("exit", None)
        assert self.server.wait() == 0
