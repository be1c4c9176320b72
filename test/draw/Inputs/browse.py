"""Opens a local page in headless Chromium, and uses it as a script on standard input says.

    click SELECTOR[: TEXT]  clicks the first match, or the first with that text, with the mouse
    press KEY               presses a key, such as ArrowRight
    print SELECTOR          prints the text of every match
    evaluate EXPRESSION     prints the value of some JavaScript
    scheme light|dark       sets the colours that the reader prefers
    screenshot FILE         saves what is in view

It fails if the page throws, logs an error or asks for another resource. It speaks the DevTools
protocol over a pipe.
"""

import base64
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--remote-debugging-pipe", "--window-size=1400,1000", "--disable-gpu",
         "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND"]
PATIENCE_IN_SECONDS = 120
SETTLE = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
MIDDLE_OF = """((selector, text) => {
  const target = [...document.querySelectorAll(selector)].find(e => e.textContent.includes(text));
  target.scrollIntoView({block: "nearest"});
  const box = target.getBoundingClientRect();
  return {x: box.x + box.width / 2, y: box.y + box.height / 2};
})"""


class Page:
    def __init__(self, browser: "subprocess.Popen[bytes]", url: str) -> None:
        assert browser.stdin and browser.stdout
        self.requests, self.replies = browser.stdin, browser.stdout
        self.url = url
        self.unread = b""
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Page.navigate", url=url)
        while self.evaluate("location.protocol + document.readyState") != "file:complete":
            self.evaluate(SETTLE)

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            more = os.read(self.replies.fileno(), 1 << 20)
            if not more:
                sys.exit("Chromium has ended")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        if ("error" in message or event in ("Runtime.exceptionThrown", "Log.entryAdded")
                or event == "Network.requestWillBeSent" and details["request"]["url"] != self.url):
            sys.exit(f"the page went wrong: {message}")
        return message

    def call(self, method: str, **params: Any) -> Any:
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.requests.write(json.dumps(request).encode() + b"\0")
        self.requests.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True,
                          returnByValue=True)
        if "exceptionDetails" in reply:
            sys.exit(f"{expression}: {reply['result']}")
        return reply["result"].get("value")

    def obey(self, command: str, argument: str) -> None:
        self.evaluate(SETTLE)
        if command == "click":
            selector, _, text = argument.partition(": ")
            point = self.evaluate(f"{MIDDLE_OF}({json.dumps(selector)}, {json.dumps(text)})")
            for kind in ("mousePressed", "mouseReleased"):
                self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                          **point)
        elif command == "press":
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=argument)
        elif command == "print":
            matches = f"[...document.querySelectorAll({json.dumps(argument)})]"
            print(*self.evaluate(f"{matches}.map(match => match.textContent)"), sep="\n")
        elif command == "evaluate":
            print(json.dumps(self.evaluate(argument), ensure_ascii=False))
        elif command == "scheme":
            self.call("Emulation.setEmulatedMedia",
                      features=[{"name": "prefers-color-scheme", "value": argument}])
        elif command == "screenshot":
            image = self.call("Page.captureScreenshot")["data"]
            Path(argument).write_bytes(base64.b64decode(image))
        else:
            sys.exit(f"there is no command '{command}'")


def main() -> None:
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("Chromium does not answer"))
    signal.alarm(PATIENCE_IN_SECONDS)
    # Chromium refuses to start its sandbox as root.
    flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # It takes its pipe on descriptors 3 and 4.
        browser = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2', "sh", *flags,
             f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        try:
            page = Page(browser, Path(sys.argv[1]).resolve().as_uri())
            for line in sys.stdin:
                command, _, argument = line.strip().partition(" ")
                if command:
                    page.obey(command, argument)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()


if __name__ == "__main__":
    main()
