"""The server against the rules of JSON-RPC and of the Language Server Protocol."""

import json
import os
import random
import select
import signal
import unittest
from pathlib import Path

from editor import ABILITIES, EVERYWHERE, Editor, Json, Refused, frame, position_of

URI = Path("test.parley").absolute().as_uri()
DOCUMENT: Json = {"textDocument": {"uri": URI}}
REFRESHING = {**ABILITIES, "workspace": {"inlayHint": {"refreshSupport": True}}}
SHORT = "process A, B; message M; chart C { A -> B : M; }\nassert safe(C);\n"
ENDLESS = """process P[40];
system S {
  shared sum: 0..999999 = 0;
  process P[i] { var own: 0..999 = 0; loop { sum = (sum * 7 + own + i) % 1000000;
                                             own = sum % 1000; } }
}
assert deadlock_free(S);
"""


def is_refresh(message: Json) -> bool:
    return bool(message.get("method") == "workspace/inlayHint/refresh")


class ServerTest(unittest.TestCase):
    def start(self, *options: str, abilities: Json = ABILITIES) -> Editor:
        editor = Editor(["parley", "lsp", *options])
        self.addCleanup(editor.server.communicate)
        if abilities is not None:
            editor.initialize(Path.cwd(), abilities)
        return editor

    def assert_refused(self, editor: Editor, number: int, code: int) -> None:
        with self.assertRaisesRegex(Refused, f"^{code}:"):
            editor.answer_to(number)

    def labels(self, editor: Editor) -> list[str]:
        return [hint["label"] for hint in editor.verdicts(URI)]

    def workers(self, editor: Editor) -> list[int]:
        lists = Path(f"/proc/{editor.server.pid}/task").glob("*/children")
        return [int(child) for each in lists for child in each.read_text().split()]

    def test_malformed_messages(self) -> None:
        editor = self.start()
        editor.open(URI, SHORT)
        for data, code in [
            (frame(b'{"jsonrpc": '), -32700),
            (frame(b""), -32700),
            (frame(b"\xff\xfe"), -32700),
            (frame(b"[" * 1_000_000), -32700),
            (b"Content-Length: many\r\n\r\n{}", -32700),
            (b"Content-Length: 99999999999999999999\r\n\r\n{}", -32700),
            (b'Content-Length: 5\r\n\r\n{"jsonrpc": "2.0"}', -32700),
            (b"Content-Length: 30\r\n\r\n{}", -32700),
            (b"junk\r\n\r\n" + frame(b"[]"), -32600),
            (b"content-length:2\r\nContent-Type: text\r\n\r\n42", -32600),
            (frame(b'{"id": "a", "method": "shutdown"}'), -32600),
            (frame(b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}'), -32600),
            (frame(b'{"jsonrpc": "2.0", "id": "a", "method": 7}'), -32600),
            (frame(b'{"jsonrpc": "2.0", "id": "a", "method": "$/none"}'), -32601),
            (frame(b'{"jsonrpc": "2.0", "id": "a", "method": "textDocument/hover"}'), -32602),
        ]:
            with self.subTest(data[:60]):
                editor.write(data)
                number = editor.ask("textDocument/inlayHint", {**DOCUMENT, "range": EVERYWHERE})
                refusal = editor.wait_for(lambda each: "error" in each)
                self.assertEqual(refusal["error"]["code"], code)
                self.assertEqual(editor.answer_to(number)[0]["label"], "holds")

    def test_bad_notifications_change_nothing(self) -> None:
        editor = self.start()
        editor.open(URI, SHORT)
        backwards = {"start": EVERYWHERE["end"], "end": EVERYWHERE["start"]}
        editor.change(URI, [{"text": "x"}, {"range": backwards, "text": ""}])
        editor.change(URI, [{"range": "all", "text": ""}])
        editor.notify("textDocument/didOpen", DOCUMENT)
        editor.notify("textDocument/didClose", {"textDocument": {"uri": "file:///none"}})
        editor.notify("$/cancelRequest", None)
        editor.write(frame(b'{"jsonrpc": "2.0", "id": 99, "result": null}'))
        self.assertEqual(self.labels(editor), ["holds"])
        for place in (-1, 2**31 - 1):
            editor.request("hover", URI, position={"line": place, "character": place})

    def test_text_that_is_not_unicode(self) -> None:
        editor = self.start()
        for text in ("\ud800", "process A;\0"):
            editor.open(URI, text)
            editor.verdicts(URI)
            self.assertEqual(len(editor.diagnostics[URI]), 1)
            editor.request("documentSymbol", URI)
        change = {"textDocument": {"uri": URI, "version": 2},
                  "contentChanges": [{"text": SHORT + "// ?"}]}
        message = {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change}
        editor.write(frame(json.dumps(message).encode().replace(b"?", b"\xe9")))
        self.assertEqual(self.labels(editor), ["holds"])

    def test_life_cycle(self) -> None:
        editor = self.start(abilities=None)
        self.assert_refused(editor, editor.ask("shutdown", None), -32002)
        editor.initialize(Path.cwd())
        self.assert_refused(editor, editor.ask("initialize", {}), -32600)
        self.assertIsNone(editor.answer_to(editor.ask("shutdown", None)))
        self.assert_refused(editor, editor.ask("textDocument/hover", DOCUMENT), -32600)
        editor.notify("exit", None)
        self.assertEqual(editor.server.wait(), 0)

        editor = self.start()
        editor.notify("exit", None)
        self.assertEqual(editor.server.wait(), 1)

    def test_an_edit_cancels_the_checks(self) -> None:
        editor = self.start("--timeout=1000")
        editor.open(URI, ENDLESS)
        hints = {**DOCUMENT, "range": EVERYWHERE}
        cancelled, outdated = (editor.ask("textDocument/inlayHint", hints) for _ in range(2))
        self.assertTrue(editor.request("hover", URI, position={"line": 0, "character": 8}))
        editor.notify("$/cancelRequest", {"id": cancelled})
        self.assert_refused(editor, cancelled, -32800)
        editor.change(URI, [{"text": SHORT}])
        self.assert_refused(editor, outdated, -32801)
        self.assertEqual(self.labels(editor), ["holds"])

        editor = self.start("--timeout=1000", abilities=REFRESHING)
        editor.open(URI, ENDLESS)
        editor.wait_for(is_refresh)
        worker = os.pidfd_open(self.workers(editor)[0])
        editor.change(URI, [{"text": SHORT}])
        self.assertTrue(select.select([worker], [], [], 60)[0], "the old checks run on")

    def test_limits_and_crashes_give_unknown(self) -> None:
        for limit in ("--timeout=0.05", "--max-memory=30M"):
            editor = self.start(limit)
            editor.open(URI, ENDLESS)
            self.assertEqual(self.labels(editor), ["unknown"])
            self.assertEqual([each["code"] for each in editor.diagnostics[URI]], ["unknown"])

        editor = self.start("--timeout=1000", abilities=REFRESHING)
        editor.open(URI, ENDLESS)
        editor.wait_for(is_refresh)
        self.assertEqual(self.labels(editor), ["checking..."])
        os.kill(self.workers(editor)[0], signal.SIGKILL)
        editor.wait_for(is_refresh)
        self.assertEqual(self.labels(editor), ["unknown"])
        self.assertEqual([each["code"] for each in editor.diagnostics[URI]], ["internal"])

    def test_a_plain_editor(self) -> None:
        editor = self.start(abilities={})
        editor.open(URI, SHORT)
        self.assertEqual(editor.request("codeLens", URI)[0]["command"]["title"], "holds")
        self.assertEqual(editor.request("documentSymbol", URI)[0]["location"]["uri"], URI)
        self.assertIs(editor.capabilities["renameProvider"], True)
        self.assertIs(editor.capabilities["codeActionProvider"], False)

    def test_a_definition_applies_where_it_can(self) -> None:
        editor = self.start("-D", "N=3")
        editor.open(URI, SHORT)
        self.assertEqual(self.labels(editor), ["holds"])
        editor.open(URI, "const N = 1;")
        hover = editor.request("hover", URI, position={"line": 0, "character": 6})
        self.assertIn("Value: 3", hover["contents"]["value"])

    def test_no_worker_outlives_the_server(self) -> None:
        editor = self.start("--timeout=1000", abilities=REFRESHING)
        editor.open(URI, ENDLESS)
        editor.wait_for(is_refresh)
        worker = Path(f"/proc/{self.workers(editor)[0]}")
        editor.quit()
        self.assertFalse(worker.exists())

    def test_damaged_files(self) -> None:
        """Every request is answered without a fault, whatever is cut from a file or moved in it."""
        editor = self.start("--timeout=0.1")
        whole = Path(os.environ.get("PARLEY_SAMPLE", Path(__file__).parent / "unreached.parley"))
        text = whole.read_text()
        first, count = map(int, os.environ.get("PARLEY_SEEDS", "0:60").split(":"))
        for seed in range(first, first + count):
            dice = random.Random(seed)
            cut, source = dice.randrange(len(text)), dice.randrange(len(text))
            damaged = (text[:cut] + text[source:source + dice.choice([0, 3, 20])] +
                       text[cut + dice.choice([1, 5, 40, len(text)]):])
            editor.open(URI, damaged)
            position = position_of(damaged, cut)
            for method in ("completion", "hover", "definition", "references", "rename",
                           "documentSymbol", "semanticTokens/full", "codeAction", "formatting"):
                try:
                    editor.request(method, URI, position=position, range=EVERYWHERE, newName="x",
                                   context={"includeDeclaration": True})
                except Refused as refusal:
                    self.assertRegex(str(refusal), "^-32803", f"seed {seed}: {method}")
            self.assertNotIn("internal", [each["code"] for each in editor.diagnostics[URI]])


if __name__ == "__main__":
    unittest.main()
