#!/usr/bin/env bash
# draw-all.sh EXTENSION: exports the charts and graphs of this folder into the current one.
set -euo pipefail
inputs=$(dirname "$0")
parley draw "$inputs/names.parley" Names -o "Names.$1"
for name in Frames Crossing Tangle Endless Nothing; do
  parley draw -Wno-lossy-export "$inputs/shapes.parley" "$name" -o "$name.$1"
done
