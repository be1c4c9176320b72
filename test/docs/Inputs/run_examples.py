"""Runs the fenced blocks of the manual's pages, each page in a folder of its own.

A block's language, and the HTML comment on the line before it, say what is done:

    <!-- save: NAME -->, <!-- append: NAME -->   it is written to that file
    <!-- not run: REASON -->                     nothing
    parley     it is a whole model, with no error, whose assertions hold
    console    each `$ command` prints the lines under it, where `...` stands for any lines
    sh         each line runs, and its input is not refused
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:^<!-- ([a-z ]+): ([^\n]*) -->\n)?^(```+)(\w*)\n(.*?)^\3$",
                   re.MULTILINE | re.DOTALL)


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-c", command], cwd=folder, text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def run_transcript(transcript: str, folder: Path) -> list[str]:
    problems = []
    for exchange in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, *lines = exchange.splitlines()
        pattern = "".join("(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
        printed = shell(command, folder).stdout
        if not re.fullmatch(pattern, printed):
            problems.append(f"$ {command}\n{printed}")
    return problems


def run_block(language: str, text: str, folder: Path) -> list[str]:
    if language == "console":
        return run_transcript(text, folder)
    if language == "parley":
        (folder / "block.parley").write_text(text)
        run = shell("parley check block.parley", folder)
        return [run.stdout] if run.returncode != 0 else []
    if language == "sh":
        runs = [(line, shell(line, folder)) for line in text.splitlines()]
        return [f"{line}\n{run.stdout}" for line, run in runs if run.returncode not in (0, 1)]
    return [] if language else ["this block has no language"]


def run_page(page: Path, root: Path) -> list[str]:
    folder = Path(page.stem)
    folder.mkdir()
    (folder / "docs").symlink_to(root / "docs")
    source = page.read_text()
    problems = []
    for block in BLOCK.finditer(source):
        order, name, _, language, text = block.groups()
        if order in ("save", "append"):
            (folder / name).parent.mkdir(exist_ok=True)
            with (folder / name).open("w" if order == "save" else "a") as file:
                file.write(text)
        elif order != "not run":
            line = source.count("\n", 0, block.start()) + 1
            problems += [f"{page}:{line}: {each}" for each in run_block(language, text, folder)]
    return problems


def main(root: Path) -> None:
    pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    sys.exit("\n".join(problem for page in pages for problem in run_page(page, root)) or 0)


main(Path(sys.argv[1]))
