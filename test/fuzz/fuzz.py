"""Runs fuzz targets one after another, and keeps their inputs for the next time."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import seeds

# Each exception would sweep ASan's copy of our very large stack. The command that repeats a fault
# runs without these, and so says where memory was allocated.
FOR_SPEED = {"ASAN_OPTIONS": "detect_stack_use_after_return=0:malloc_context_size=0"}


def prepare(target: str, build: Path, home: Path) -> list[str]:
    """Gives the command that runs the target."""
    scratch = home / "scratch"
    for folder in ["scratch", "seeds", "inputs", "faults"]:
        (home / folder).mkdir(parents=True, exist_ok=True)
    seeds.furnish(target, scratch)
    for index, seed in enumerate(seeds.seeds_for(target, build / "bin/parley", scratch)):
        (home / "seeds" / str(index)).write_text(seed)
    (home / "dictionary").write_text(seeds.dictionary_for(target))
    return [str(build / "bin/parley-fuzz"), f"--{target}", f"--{scratch}", "-timeout=300",
            "-rss_limit_mb=4096", f"-artifact_prefix={home}/faults/"]


def fuzz(target: str, seconds: int, build: Path) -> bool:
    home = build / "fuzz" / target
    command = prepare(target, build, home)
    with open(home / "log", "w") as log:
        status = subprocess.call(
            [*command, f"-max_total_time={seconds}", f"-max_len={seeds.LONGEST}",
             f"-dict={home}/dictionary", "-close_fd_mask=3", "-print_final_stats=1",
             "-entropic_scale_per_exec_time=1", str(home / "inputs"), str(home / "seeds")],
            stderr=log, env=os.environ | FOR_SPEED)
    said = (home / "log").read_text(errors="replace")
    if status == 0:
        print(f"{target}: no fault in", *re.findall(r"Done (\d+ runs)", said), flush=True)
        return True
    print(*said.splitlines()[-60:], sep="\n")
    for fault in re.findall(r"Test unit written to (.*)", said):
        print(f"{target}: to see this fault again, run:", *command, fault, flush=True)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("target", nargs="?", default="all", choices=["all", *seeds.EXTENSIONS])
    parser.add_argument("seconds", nargs="?", type=int, default=60, help="for each target")
    given = parser.parse_args()
    targets = seeds.EXTENSIONS if given.target == "all" else [given.target]
    passed = [fuzz(target, given.seconds, given.build) for target in targets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
