"""Renames every name that the files declare, one at a time, each to a new one.

The editor's view is compared with the compiler's: no old name may be left, and `parley check` must
say the same of the result as of the original.

usage: rename_all.py SCRATCH FILE...
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from editor import Editor, apply_edits

DECLARATION = 1


def check(path: Path, text: str) -> object:
    path.write_text(text)
    output = subprocess.run(["parley", "check", path, "--format=json"], capture_output=True).stdout
    report = json.loads(output)
    return ([(each["line"], each["code"]) for each in report["diagnostics"]],
            [(each["line"], each["verdict"]) for each in report["results"]])


def rename_all(editor: Editor, path: Path, text: str) -> None:
    uri = path.as_uri()
    editor.open(uri, text)
    tokens = editor.tokens(uri)
    declared = [index for index, token in enumerate(tokens) if token[2] & DECLARATION]
    assert declared
    for index in declared:
        position = editor.tokens(uri)[index][0]["start"]
        edit = editor.request("rename", uri, position=position, newName=f"renamed{index}")
        editor.texts[uri] = apply_edits(editor.texts[uri], edit["changes"][uri])
        editor.change(uri, [{"text": editor.texts[uri]}])
    result = editor.texts[uri]
    editor.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    blanks = [{"range": span, "newText": ""} for span, _, _ in tokens]
    rest = re.sub(r'//.*|/\*(?s:.*?)\*/|".*"|@allow\(.*?\)', "", apply_edits(text, blanks))
    assert not re.findall(r"[^\W\d_]\w*", rest), f"{path.name}: some names have no meaning: {rest}"
    assert check(path, text) == check(path, result), f"{path.name} has changed:\n{result}"
    path.unlink()


def main() -> None:
    scratch = Path(sys.argv[1])
    editor = Editor(["parley", "lsp"])
    editor.initialize(scratch)
    for file in map(Path, sys.argv[2:]):
        rename_all(editor, scratch / file.name, file.read_text())
    editor.quit()


if __name__ == "__main__":
    main()
