"""Prints each complete run of at most LENGTH steps, as `simulate` offers them.

usage: runs.py FILE OBJECT MODE LENGTH
"""

import json
import subprocess
import sys

file, name, mode, length = sys.argv[1:]
MARKS = {"sends": "!", "receives": "?", "does": ""}


def explore(run: list[str]) -> None:
    command = ["parley", "simulate", file, name, f"--mode={mode}", "--replay=-", "--format=json"]
    state = json.loads(subprocess.check_output(command, input="\n".join(run), text=True))
    if state["complete"]:
        print(".".join(MARKS[event.split()[1]] + event.split()[2] for event in run), end=" ")
    if len(run) < int(length):
        for event in sorted(state["enabled"]):
            explore([*run, event])


print(f"{name} {mode}:", end=" ")
explore([])
print("end")
