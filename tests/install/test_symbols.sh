#!/usr/bin/env bash
# Compares what a library exports with the list that is checked in: test_symbols.sh LIBRARY LIST.
# A new function goes into the list. None may leave it, since programs depend on them.
set -euo pipefail
nm --dynamic --defined-only --format=just-symbols "$1" | LC_ALL=C sort | diff "$2" -
