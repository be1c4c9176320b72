"""Fails if two files define a class of the same name in one namespace."""

import re
import sys
from collections import defaultdict
from pathlib import Path

root = Path(sys.argv[1])
files_of_class = defaultdict(set)
for folder in ["ir", "passes", "backend", "frontend", "test/support"]:
    for path in [*(root / folder).rglob("*.h"), *(root / folder).rglob("*.cpp")]:
        namespaces = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if opening := re.fullmatch(r"namespace ?([\w:]*) \{", line):
                # The files of a folder share their unnamed namespace.
                namespaces.append(opening[1] or f"({path.parent})")
            elif line.startswith("} // namespace"):
                namespaces.pop()
            elif found := re.match(r"(?:struct|class|enum class) (\w+)( final)?( : .*)? \{", line):
                files_of_class["::".join([*namespaces, found[1]])].add(str(path))

assert "parley::Graph" in files_of_class
sys.exit("\n".join(f"{name} is defined in {' and '.join(sorted(files))}"
                   for name, files in files_of_class.items() if len(files) > 1) or 0)
