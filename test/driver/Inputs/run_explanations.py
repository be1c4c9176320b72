"""Runs the example on each page of `parley explain`, in the current folder."""

import re
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
pages = "".join(path.read_text() for path in (root / "frontend/driver/explain/pages").glob("*.md"))
codes = re.findall(r'^DIAGNOSTIC\(\w+, "(.*?)"', (root / "ir/diagnostics/Codes.def").read_text(),
                   re.MULTILINE)
operations = re.findall(r'^(?:CHECK|DERIVED)\("(.*?)"',
                        (root / "ir/checks/Operations.def").read_text(), re.MULTILINE)


def block(page: str, language: str) -> str:
    found = re.search(f"```{language}\n(.*?)```", page, re.DOTALL)
    return found.group(1) if found else ""


def run_example(heading: str) -> tuple[str, subprocess.CompletedProcess[str]]:
    page = pages.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    model, command = block(page, "parley"), block(page, "sh")
    shown = subprocess.check_output(["parley", "explain", heading.split()[1]], text=True)
    assert all(line in shown for line in (model + command).splitlines()), heading
    Path("example.parley").write_text(model)
    return model, subprocess.run(["bash", "-c", command or "parley check example.parley"],
                                 text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


failures = []
for code in codes:
    _, run = run_example(f"diagnostic {code}")
    # No input should cause a fault in Parley, so SessionTest.cpp does.
    if f"[{code}]" not in run.stdout and code != "internal":
        failures.append(f"the example of {code} does not show it:\n{run.stdout}")
for name in set(operations):
    model, run = run_example(f"operation {name}")
    if f"{name}(" not in model or run.returncode != 0 or "warning" in run.stdout:
        failures.append(f"the example of {name} does not hold cleanly:\n{run.stdout}")
sys.exit("\n".join(failures) or 0)
