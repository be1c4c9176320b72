"""Plays a session with `parley lsp`, and prints what an editor would show.

usage: play.py SESSION [OPTION...]

Each line of the session that begins with `>` calls a method of `Player`, with words as in a shell.
A place is a piece of the current file, with `|` for the cursor. These lines, empty ones and
comments are printed too, so a session that has the right answers in it is its own output.
"""

import shlex
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

from editor import Editor, Json, Refused, apply_edits, offset_of, position_of


def path_of(uri: str) -> Path:
    return Path(unquote(urlparse(uri).path))


def without_folder(message: object) -> str:
    return str(message).replace(f"{Path.cwd()}/", "")


class Player:
    def __init__(self, options: list[str]) -> None:
        self.editor = Editor(["parley", "lsp", *options])
        self.editor.initialize(Path.cwd())
        self.uri = ""

    def text_of(self, uri: str) -> str:
        if uri in self.editor.texts:
            return self.editor.texts[uri]
        return path_of(uri).read_bytes().decode("utf-8-sig")

    def spell(self, uri: str, span: Json) -> str:
        text, start = self.text_of(uri), span["start"]
        covered = text[offset_of(text, start):offset_of(text, span["end"])]
        return f"{path_of(uri).name}:{start['line'] + 1}:{start['character'] + 1} <{covered}>"

    def position(self, place: str) -> Json:
        text = self.text_of(self.uri)
        return position_of(text, text.index(place.replace("|", "")) + place.index("|"))

    def at(self, method: str, place: str, **params: Json) -> Json:
        return self.editor.request(method, self.uri, position=self.position(place), **params)

    def show_edits(self, changes: Json) -> None:
        """Prints the lines that the edits would make."""
        for uri, edits in sorted(changes.items()):
            before = self.text_of(uri)
            for number, line in enumerate(apply_edits(before, edits).split("\n"), 1):
                if line not in before.split("\n"):
                    print(f"{path_of(uri).name}:{number}: {line}".replace("\r", "<CR>"))

    def open(self, name: str, style: str = "") -> None:
        """Makes the file the current one. The style `windows` adds CRLF and a byte order mark."""
        self.uri = name if ":" in name else Path(name).absolute().as_uri()
        if self.uri not in self.editor.texts:
            text = self.text_of(self.uri) if Path(name).exists() else ""
            self.editor.open(self.uri, "\ufeff" + text.replace("\n", "\r\n") if style else text)

    def close(self) -> None:
        self.editor.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})
        del self.editor.texts[self.uri]

    def write(self, name: str, text: str) -> None:
        Path(name).write_text(text)
        change = {"uri": Path(name).absolute().as_uri(), "type": 2}
        self.editor.notify("workspace/didChangeWatchedFiles", {"changes": [change]})

    def replace(self, old: str, new: str) -> None:
        start = self.text_of(self.uri).index(old)
        self.editor.replace(self.uri, start, start + len(old), new.replace("\\n", "\n"))

    def diagnostics(self) -> None:
        self.editor.verdicts(self.uri)
        for each in self.editor.diagnostics[self.uri]:
            severity = ["error", "warning"][each["severity"] - 1]
            print(f"{self.spell(self.uri, each['range'])} {severity}: "
                  f"{without_folder(each['message'])} [{each['code']}]")
            for note in each.get("relatedInformation", []):
                where = note["location"]
                print(f"  {self.spell(where['uri'], where['range'])} {note['message']}")

    def verdicts(self) -> None:
        text = self.text_of(self.uri)
        for hint in self.editor.verdicts(self.uri):
            line = text[:offset_of(text, hint["position"])].splitlines()[-1]
            print(line.lstrip("> "), hint["label"])

    def definition(self, place: str) -> None:
        for each in self.at("definition", place):
            print(self.spell(each["uri"], each["range"]))

    def references(self, place: str) -> None:
        for each in self.at("references", place, context={"includeDeclaration": False}):
            print(self.spell(each["uri"], each["range"]))

    def highlights(self, place: str) -> None:
        for each in self.at("documentHighlight", place):
            print(self.spell(self.uri, each["range"]))

    def rename(self, place: str, name: str) -> None:
        self.at("prepareRename", place)
        self.show_edits(self.at("rename", place, newName=name)["changes"])

    def hover(self, place: str) -> None:
        self.editor.verdicts(self.uri)
        if result := self.at("hover", place):
            print(result["contents"]["value"].replace("\n\n", "\n"))

    def complete(self, place: str, typed: str) -> None:
        """Types at the place, asks for completions, and takes the typing back."""
        start = offset_of(self.text_of(self.uri), self.position(place))
        self.editor.replace(self.uri, start, start, typed)
        cursor = position_of(self.text_of(self.uri), start + len(typed))
        items = self.editor.request("completion", self.uri, position=cursor)
        if items:
            replaced = self.spell(self.uri, items[0]["textEdit"]["range"]).split(" ", 1)[1]
            print(replaced, *sorted(item["label"] for item in items))
        self.editor.replace(self.uri, start, start + len(typed), "")

    def fixes(self, place: str, chosen: str = "") -> None:
        """Shows the fixes, or makes the one whose title begins as `chosen` does."""
        self.editor.verdicts(self.uri)
        span = {"start": self.position(place), "end": self.position(place)}
        actions = self.editor.request("codeAction", self.uri, range=span,
                                      context={"diagnostics": []})
        for action in actions:
            if not chosen:
                print(action["title"])
                self.show_edits(action["edit"]["changes"])
            elif action["title"].startswith(chosen):
                text = apply_edits(self.text_of(self.uri), action["edit"]["changes"][self.uri])
                self.editor.texts[self.uri] = text
                self.editor.change(self.uri, [{"text": text}])

    def format(self) -> None:
        options = {"tabSize": 8, "insertSpaces": False}
        edits = self.editor.request("formatting", self.uri, options=options)
        self.show_edits({self.uri: edits or []})

    def symbols(self) -> None:
        def show(symbols: Json, indent: str) -> None:
            for each in symbols:
                print(f"{indent}{each.get('detail', '')} {each['name']}".lstrip(" "))
                show(each.get("children", []), indent + "- ")

        show(self.editor.request("documentSymbol", self.uri), "")

    def tokens(self) -> None:
        legend = self.editor.capabilities["semanticTokensProvider"]["legend"]
        for span, kind, modifiers in self.editor.tokens(self.uri):
            names = [name for bit, name in enumerate(legend["tokenModifiers"])
                     if modifiers >> bit & 1]
            print(self.spell(self.uri, span), legend["tokenTypes"][kind], *names)


def main() -> None:
    player = Player(sys.argv[2:])
    for line in Path(sys.argv[1]).read_text().splitlines():
        if not line or line.startswith((">", "#")):
            print(line)
        if not line.startswith(">"):
            continue
        command, *arguments = shlex.split(line[1:])
        try:
            getattr(player, command)(*arguments)
        except Refused as refusal:
            print(f"refused with {without_folder(refusal)}")
    player.editor.quit()


if __name__ == "__main__":
    main()
