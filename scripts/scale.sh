#!/usr/bin/env bash
# Measures merging, resuming and verifying a run of GAMES games, which docs/figures.md reports.
#
#   scale.sh GAMES DIR
#
# DIR must be new, and needs 800 bytes a game. ARENA2048 names the program. It needs GNU time.
set -euo pipefail

arena=$(realpath "$(command -v "${ARENA2048:-arena2048}")")
mkdir "$2"
cd "$2"
cat >arena.toml <<CONFIG
games = $(($1 / 2))
time.turn_ms = 0
players = [{ kind = "random", name = "a" }, { kind = "random", name = "b" }]
CONFIG

measure() {
    command time --format="$1: %e s, of CPU %U s user and %S s system, %M KiB" "$arena" "${@:2}" >/dev/null
}

measure "shard 1" run --shard 1/2 --out one --quiet
measure "shard 2" run --shard 2/2 --out two --quiet
measure merge merge one two --out whole
# As a crash would leave it.
truncate --size=-1000 whole/games.csv
measure resume run --resume --out whole --quiet
measure verify verify whole
