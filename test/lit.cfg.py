# flake8: noqa: F821
"""Configures lit, which defines `config` before it runs this file."""

import os
import shutil
import sys

import lit.formats

config.name = "Parley"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".parley", ".test"]
config.excludes = ["Inputs", "bench", "support"]
config.test_source_root = os.path.join(config.project_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test", "output")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_root, "bin"), config.llvm_tools, os.environ["PATH"]]
)

shared = os.environ.get("PARLEY_SHARED", os.path.join(config.project_root, "..", "shared"))
corpus = os.path.abspath(os.path.join(shared, "corpus"))
config.substitutions += [
    ("%corpus", corpus),
    ("%examples", os.path.join(config.project_root, "docs", "examples")),
    ("%root", config.project_root),
    ("%build", config.build_root),
    ("%unit", os.path.join(config.build_root, "test", "unit")),
    ("%python", sys.executable),
    # `%exits 2 parley ...` passes only if the command exits with that status.
    ("%exits", os.path.join(config.test_source_root, "support", "exits")),
]

if os.path.isdir(corpus):
    config.available_features.add("corpus")
config.available_features.update(
    tool for tool in ["spin", "mona", "plantuml", "mscgen"] if shutil.which(tool)
)

# `./dev sanitize` turns these on. A sanitizer's usual status, 1, would pass for a verdict.
if config.build_type == "Asan":
    config.available_features.add("asan")
if "tsan" in lit_config.params:
    config.available_features.add("tsan")
suppressions = os.path.join(config.test_source_root, "support", "asan-suppressions.txt")
config.environment.update(
    # LLVM replaces the stack for signals, which ASan would then try to unmap.
    ASAN_OPTIONS="exitcode=99:use_sigaltstack=0:quarantine_size_mb=16:"
    f"suppressions='{suppressions}'",
    UBSAN_OPTIONS="exitcode=99:print_stacktrace=1",
    TSAN_OPTIONS="exitcode=99:halt_on_error=1",
)

# A search can start in the first and soon fills it. The second is far more than a sound method
# needs. ASan takes about 40 MB before anything is read, and several times what is used after that.
little, ample = ("160M", "4G") if config.build_type == "Asan" else ("40M", "500M")
config.substitutions += [
    ("%little-memory", f"--max-memory {little}"),
    ("%ample-memory", f"--max-memory {ample}"),
]

# `./dev setup` installs these.
modules = os.path.join(config.build_root, "node", "node_modules")
config.environment["NODE_PATH"] = modules
if os.path.isdir(modules):
    config.available_features.update(["mermaid", "textmate", "sarif-schema"])
schema = os.path.join(modules, "@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json")
config.substitutions.append(("%oasis-schema", schema))
